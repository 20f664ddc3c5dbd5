# The same program, built by GNU Make 4.3 or newer: make -f without_cmake.mk PREFIX=<installed clembed>

PREFIX ?= /usr/local
CLEMBED := $(PREFIX)/bin/clembed
PROGRAMS := scale
OUT := $(CURDIR)/out
CPPFLAGS += -I$(PREFIX)/include -I$(OUT)
CXXFLAGS += -std=c++17

$(OUT)/c_host: $(OUT)/main.o $(PROGRAMS:%=$(OUT)/%.cl.o) $(OUT)/sources.o $(OUT)/catalog.o
	$(CXX) $(LDFLAGS) $^ -L$(PREFIX)/lib -lclembed_runtime -lzstd -lOpenCL -pthread -o $@

$(OUT)/main.o: main.c $(OUT)/kernels.h
	$(COMPILE.c) $< -o $@

# The list of devices is rewritten only when it changes.
$(OUT)/devices: $(OUT)/probed ;
$(OUT)/probed:
	$(CLEMBED) probe --output $(OUT)/devices --stamp $@ --depfile $@.d

COMPILE_PROGRAM = $(CLEMBED) compile --namespace kernels --name $* --source $< --root . --define FACTOR=3 \
    --device-list $(OUT)/devices --cpp $(OUT)/$*.cl.cpp --pack $(OUT)/$*.clpack

# This file is rewritten only when the program's files, or the headers that it finds, have changed.
$(OUT)/%.inputs: %.cl
	$(COMPILE_PROGRAM) --scan $@ --depfile $(OUT)/$*.d

$(OUT)/%.cl.cpp $(OUT)/%.clpack: %.cl $(OUT)/%.inputs $(OUT)/devices
	$(COMPILE_PROGRAM)

$(OUT)/sources.cpp: $(PROGRAMS:%=$(OUT)/%.clpack)
	$(CLEMBED) collect --namespace kernels $(^:%=--input %) --cpp $@

$(OUT)/catalog.cpp $(OUT)/kernels.h $(OUT)/kernels.hpp &: $(firstword $(MAKEFILE_LIST))
	$(CLEMBED) declare --namespace kernels $(PROGRAMS:%=--name %) --header $(OUT)/kernels --cpp $(OUT)/catalog.cpp

# Keep the generated C++, and take a file that is gone as one that has changed.
.PRECIOUS: $(OUT)/%.cl.cpp $(OUT)/%.inputs
.DEFAULT: ;
-include $(wildcard $(OUT)/*.d)
