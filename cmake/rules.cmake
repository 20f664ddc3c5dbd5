# The rules that run the generator. Each program has its own, so that the build tool does the scheduling.

# Sets <result> to a line --<flag>=<value> for each further argument.
function(_clembed_lines result flag)
  set(lines "")
  foreach(value IN ITEMS ${ARGN})
    string(APPEND lines "--${flag}=${value}\n")
  endforeach()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Sets <result> to <folder>, or to <folder>/$<CONFIG> under a multi-configuration generator.
function(_clembed_for_each_config result folder)
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Sets <result> to a last COMMAND for a rule that has a DEPFILE and belongs to the target <owner>. It deletes CMake's
# record of the earlier depfiles. The Makefile generators only ever add to that record, so a deleted header would stay a
# dependency, and the rule would run in every build.
function(_clembed_forget_old_depfiles result owner)
  set(command "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(kept "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${owner}.dir/compiler_depend.internal")
    set(command COMMAND "${CMAKE_COMMAND}" -E rm -f "${kept}")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

# Adds <file>, a C++ file that the generator writes into the target's folder, to the target's sources.
function(_clembed_add_source target file)
  get_property(folder TARGET ${target} PROPERTY _CLEMBED_FOLDER)
  if(NOT XCODE)
    target_sources(${target} PRIVATE "${folder}/${file}")
    return()
  endif()
  # The folder differs by configuration, and Xcode allows that for the include path but not for sources. So the source
  # is a wrapper that includes the generated file.
  set(wrapper "${CMAKE_CURRENT_BINARY_DIR}/${target}.clembed/${file}")
  file(GENERATE OUTPUT "${wrapper}" CONTENT "#include <${file}>\n")
  target_sources(${target} PRIVATE "${wrapper}")
  set_property(TARGET ${target} APPEND PROPERTY _CLEMBED_WRAPPED "${folder}/${file}")
endfunction()

# Declares a rule in which the generator's <command> writes <source>, and adds that file to the target. <source> is
# relative to the target's folder. The <lines> go into the <response> file. The rule depends on that file, and so runs
# again when an argument changes. After <comment> may come OUTPUT <further file>..., DEPENDS <file or target>...,
# ARGUMENTS <argument>... for the generator, and FIRST_COMMAND with a COMMAND that runs before it.
function(_clembed_generate_source target command source response lines comment)
  cmake_parse_arguments(PARSE_ARGV 6 rule "" "" "OUTPUT;DEPENDS;ARGUMENTS;FIRST_COMMAND")
  get_property(generator TARGET ${target} PROPERTY _CLEMBED_GENERATOR)
  get_property(namespace TARGET ${target} PROPERTY _CLEMBED_NAMESPACE)
  get_property(folder TARGET ${target} PROPERTY _CLEMBED_FOLDER)
  # Every command but `declare` compresses its output, which a runtime that was built without zstd could not read.
  get_property(compression GLOBAL PROPERTY _CLEMBED_COMPRESSION)
  if(NOT compression AND NOT command STREQUAL "declare")
    string(APPEND lines "--no-compression\n")
  endif()
  file(GENERATE OUTPUT "${response}" CONTENT "--namespace=${namespace}\n${lines}--cpp=${folder}/${source}\n"
       TARGET ${target})
  add_custom_command(
    OUTPUT "${folder}/${source}" ${rule_OUTPUT} ${rule_FIRST_COMMAND}
    COMMAND "${generator}" ${command} "@${response}" ${rule_ARGUMENTS}
    DEPENDS "${generator}" "${response}" ${rule_DEPENDS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "${comment}"
    VERBATIM)
  _clembed_add_source(${target} ${source})
endfunction()

# Under Xcode, no source names the generated files, so nothing would run their rules. This declares the target
# <target>_clembed, which runs them before <target> is compiled.
function(_clembed_build_wrapped_sources target)
  get_property(wrapped TARGET ${target} PROPERTY _CLEMBED_WRAPPED)
  if(wrapped)
    get_property(folder TARGET ${target} PROPERTY _CLEMBED_FOLDER)
    get_property(earlier TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    add_custom_target(${target}_clembed DEPENDS ${wrapped})
    if(earlier)
      add_dependencies(${target}_clembed ${earlier})
    endif()
    add_dependencies(${target} ${target}_clembed)
    target_include_directories(${target} BEFORE PRIVATE "${folder}")
  endif()
endfunction()

# Registers a program's name, or stops if another program has it.
function(_clembed_claim_program target name source)
  get_property(namespace TARGET ${target} PROPERTY _CLEMBED_NAMESPACE)
  # Comparing C names finds every clash: a::b_c and a_b::c differ in C++, but both are a_b_c in C.
  string(REPLACE "::" "_" c_name ${namespace}_${name})
  _clembed_claim(program_${c_name} "${source}" rival)
  if(NOT rival STREQUAL "")
    _clembed_fail(${target} "${rival} and ${source} both give the name ${namespace}::${name} (in C, ${c_name}). Use "
                  "BASE to name programs by their paths, or PROGRAM to name one.")
  endif()
  set_property(TARGET ${target} APPEND PROPERTY _CLEMBED_PROGRAMS ${name})
endfunction()

# Sets <result> to the lines for the further arguments, which are recordings. The generator keeps its results in
# <folder>, so that after a recording has grown it compiles only the new entries.
function(_clembed_recording_lines target result folder)
  _clembed_lines(lines recorded ${ARGN})
  if(ARGN)
    string(APPEND lines "--keep=${folder}\n")
    set_property(TARGET ${target} APPEND PROPERTY ADDITIONAL_CLEAN_FILES "${folder}")
  endif()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Declares a program's scan rule, which searches for its includes. It runs when a header, a searched folder or one of
# the further arguments has changed, and rewrites <output>.inputs only if it finds other headers or contents. The rule
# that compiles depends on that file, so an unrelated new file in an include folder compiles nothing. Sets <result> to a
# first COMMAND for the rule that compiles.
function(_clembed_add_scan target result output)
  get_property(generator TARGET ${target} PROPERTY _CLEMBED_GENERATOR)
  _clembed_forget_old_depfiles(forget ${target})
  add_custom_command(
    OUTPUT "${output}.inputs"
    COMMAND "${generator}" compile "@${output}.rsp" "--scan=${output}.inputs" "--depfile=${output}.d" ${forget}
    DEPENDS "${generator}" "${output}.rsp" ${ARGN}
    DEPFILE "${output}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT ""
    VERBATIM)
  # Make repeats the scan in every build while <output>.inputs is older than the scan's inputs. Touching the file ends
  # that, and costs nothing at a moment when the program is compiled anyway.
  set(command "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(command COMMAND "${CMAKE_COMMAND}" -E touch "${output}.inputs")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

# Declares the rule of one program. After <lines> may come LIBRARY, TYPED, RECORDED <file>..., DEPENDS <file or
# target>..., and ARGUMENTS <argument>... for the generator, on whose files the rule does not depend.
function(_clembed_add_rule target written_name sources lines)
  cmake_parse_arguments(PARSE_ARGV 4 rule "LIBRARY;TYPED" "" "RECORDED;DEPENDS;ARGUMENTS")
  _clembed_identifier("${written_name}" name)
  list(GET sources 0 first_source)
  _clembed_claim_program(${target} ${name} "${first_source}")
  get_property(namespace TARGET ${target} PROPERTY _CLEMBED_NAMESPACE)
  get_property(folder TARGET ${target} PROPERTY _CLEMBED_FOLDER)

  set(output "${folder}/programs/${name}")
  set(outputs "${output}.clpack")
  _clembed_lines(source_lines source ${sources})
  _clembed_lines(roots root "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_BINARY_DIR}")
  _clembed_recording_lines(${target} recordings "${output}.kept" ${rule_RECORDED})
  string(APPEND lines "--name=${name}\n${source_lines}${roots}${recordings}--pack=${output}.clpack\n")
  if(rule_LIBRARY)
    string(APPEND lines "--library\n--folders=${output}.folders\n")
    list(APPEND outputs "${output}.folders")
    set_property(TARGET ${target} APPEND PROPERTY _CLEMBED_LIBRARIES "${output}")
  endif()
  if(rule_TYPED)
    string(APPEND lines "--typed\n")
    set_property(TARGET ${target} APPEND PROPERTY _CLEMBED_TYPED_PACKS "${output}.clpack")
  endif()
  _clembed_add_scan(${target} touch "${output}" ${sources} ${rule_DEPENDS})
  _clembed_generate_source(
    ${target} compile programs/${name}.cpp "${output}.rsp" "${lines}" "Compiling OpenCL program ${namespace}::${name}"
    OUTPUT ${outputs} FIRST_COMMAND ${touch} ARGUMENTS ${rule_ARGUMENTS}
    DEPENDS "${output}.inputs" ${sources} ${rule_RECORDED} ${rule_DEPENDS})
endfunction()

# Declares a program, or one for each variant in the lines <variants>. Further arguments go to _clembed_add_rule().
function(_clembed_add_program target name sources lines variants)
  if(variants STREQUAL "")
    _clembed_add_rule(${target} "${name}" "${sources}" "${lines}" ${ARGN})
  endif()
  while(variants MATCHES "^(--variant=([^\n]*)\n(--variant-define=[^\n]*\n)*)(.*)$")
    set(variants "${CMAKE_MATCH_4}")
    _clembed_add_rule(${target} "${name}_${CMAKE_MATCH_2}" "${sources}" "${lines}${CMAKE_MATCH_1}" ${ARGN})
  endwhile()
endfunction()

# Declares one rule for all the texts in a call's recordings, since CMake cannot know which texts they hold. The further
# arguments are those of _clembed_add_rule().
function(_clembed_add_texts target lines)
  cmake_parse_arguments(PARSE_ARGV 2 rule "" "" "RECORDED;DEPENDS;ARGUMENTS")
  get_property(folder TARGET ${target} PROPERTY _CLEMBED_FOLDER)
  get_property(earlier TARGET ${target} PROPERTY _CLEMBED_TEXTS)
  list(LENGTH earlier count)
  set(name clembed_texts_${count})
  set_property(TARGET ${target} APPEND PROPERTY _CLEMBED_TEXTS ${name})

  set(output "${folder}/texts/${name}")
  _clembed_recording_lines(${target} recordings "${output}.kept" ${rule_RECORDED})
  string(APPEND lines "--name=${name}\n${recordings}--pack=${output}.clpack\n")
  _clembed_generate_source(
    ${target} texts texts/${name}.cpp "${output}.rsp" "${lines}" "Compiling the recorded OpenCL texts of ${target}"
    OUTPUT "${output}.clpack" ARGUMENTS ${rule_ARGUMENTS} DEPENDS ${rule_RECORDED} ${rule_DEPENDS})
endfunction()

# Declares a target's two shared rules. `declare` writes its headers and catalog, and `collect` gathers the kernel
# sources of all its programs into one C++ file and one pack.
function(_clembed_add_target_rules target)
  foreach(property IN ITEMS FOLDER HEADER PROGRAMS TEXTS)
    string(TOLOWER ${property} variable)
    get_property(${variable} TARGET ${target} PROPERTY _CLEMBED_${property})
  endforeach()
  get_property(pack TARGET ${target} PROPERTY CLEMBED_PACK)
  set(header "${folder}/include/${header}")

  # The headers depend on names alone, so editing a kernel compiles no host code.
  _clembed_lines(names name ${programs})
  _clembed_lines(text_names texts ${texts})
  _clembed_generate_source(
    ${target} declare catalog.cpp "${folder}/declare.rsp" "${names}${text_names}--header=${header}\n"
    "Declaring the OpenCL programs of ${target}" OUTPUT "${header}.hpp" "${header}.h")

  list(TRANSFORM programs PREPEND "${folder}/programs/")
  list(TRANSFORM texts PREPEND "${folder}/texts/")
  set(packs ${programs} ${texts})
  list(TRANSFORM packs APPEND .clpack)
  _clembed_lines(inputs input ${packs})
  _clembed_generate_source(${target} collect sources.cpp "${folder}/collect.rsp" "${inputs}--pack=${pack}\n"
                           "Collecting the OpenCL sources of ${target}" OUTPUT "${pack}" DEPENDS ${packs})
endfunction()
