#!/usr/bin/env bash
# What the build makes of odd names and types, and of signatures that settings or devices change.
source "$(dirname "$0")/../../support/helpers.sh"

need g++ gcc clang++ clang python3
need_tools clang

# hosts_compile <statements of C++> <statements of C>
hosts_compile() {
    write host.cpp '#include <n_typed.hpp>' '#include <n_typed.h>' 'namespace typed = n::typed::k;' "void call() { $1; }"
    write host.c '#include <n_typed.h>' "void call(void); void call(void) { $2; }"
    succeeds check_syntax g++ gnu++17 host.cpp
    succeeds check_syntax clang++ c++20 host.cpp
    succeeds check_syntax gcc gnu11 host.c
    succeeds check_syntax clang c11 host.c
}

cat >k.cl <<'CL'
typedef enum { OFF, EOF = -1 } Mode;
enum Huge { TOP = 1UL << 63 };
typedef struct new { int class, class_, errno; union { float linux; struct { char x, y; }; }; half h; int rest[]; } Thing;
struct Node { global struct Node* next; size_t size; };
kernel void new(global Thing* this, int name, int Arguments, Mode größe, enum Huge, global struct Node* list) {}
kernel void set(global float (*rows)[4], global void* any, constant uchar3* colours) {
    intel_sub_group_shuffle(undeclared, 0); // Only the declarations must compile.
}
__attribute__((reqd_work_group_size(8, 2, 1))) kernel void get() {}
typedef float float5 __attribute__((ext_vector_type(5)));
struct Odd { struct { float5 lanes; } inner; };
kernel void odd(int first, struct Odd second) {}
kernel void later(read_only pipe int in, queue_t queue, global atomic_int* count, write_only image3d_t out) {}
CL
succeeds typed_headers --option=-cl-std=CL2.0
says_once 'warning'
says 'the kernel odd gets no typed binding' 'its argument second, whose member inner.lanes is a vector without a cl_ type'
hosts_compile 'typed::Thing thing{}; thing.class_ = thing.class__ = thing.errno_ = thing.y; thing.linux_ = 1;
    typed::new_ kernel; kernel.set(nullptr, 1, 2, typed::EOF_, typed::TOP, nullptr); kernel.set_this_(nullptr);
    kernel.set_gr__e(typed::OFF); kernel.set_argument_4(typed::TOP); kernel.set_Arguments_(1); kernel.set_name(1);
    typed::set().set(nullptr, nullptr, nullptr); typed::get().set();
    typed::later().set(cl_mem(), cl_command_queue(), cl_mem(), cl_mem());
    static_assert(std::string_view(typed::new_::name) == "new" && typed::get::reqd_work_group_size[1] == 2)' \
    'n_typed_k_new_set(NULL, NULL, 1, 2, n_typed_k_EOF, n_typed_k_TOP, NULL)'
clembed inspect --json k.clpack >k.json
prints 'new set get later, this global global struct new*, class_ 4, [8, 2, 1]' python3 -c '
import json
kernels = json.load(open("k.json"))["programs"][0]["signatures"]
first = kernels[0]["arguments"][0]
print(*(kernel["name"] for kernel in kernels))
print(first["name"], first["address_space"], first["declared_as"])
print(first["type"]["members"][1]["name"], first["type"]["members"][1]["offset"])
print(kernels[2]["reqd_work_group_size"])'

write k.cl '// It needs a definition.' 'kernel void scale(global REAL* x) {}'
succeeds typed_headers
says 'k.cl gets no typed bindings' "k.cl:2:26: unknown type name 'REAL'" DEFINITIONS VARIANT RECORDED '#ifdef'
fails typed_headers --define REAL=float --tool clang=/no/clang
says 'k.cl is TYPED, but' 'Install clang'

fails typed_headers --define REAL=float --for vendor:amd --for-option=-DREAL=int
says 'the kernel scale has two signatures' 'With -DREAL=int, it has the argument' 'global int* x' 'Declare a VARIANT'

write k.cl '#ifdef cl_khr_fp64' 'typedef double real;' '#else' 'typedef float real;' '#endif' \
    'struct Point { real x; };' 'kernel void move(struct Point to) {}'
fails typed_headers
says 'on a device without cl_khr_fp64, Point.x is a float at byte 0' 'Declare a VARIANT'

write k.cl 'struct Row { int first;' '#if defined(__NV_CL_C_VERSION)' 'int padding;' '#endif' 'int last; };' \
    'kernel void sum(global struct Row* rows) {}'
fails typed_headers
says 'on a device with __NV_CL_C_VERSION, Row.padding is'

use_drivers oclgrind
write k.cl 'struct Nothing {};' 'kernel void idle(struct Nothing nothing) {}'
fails compile --typed --required
says 'the kernel idle gets no typed binding' 'its argument nothing, which is an empty struct'

# A kernel that only some devices have, and a work-group size that varies, are no conflict.
write k.cl '#ifdef cl_intel_subgroups' 'kernel void fast(int n) {}' '#endif' \
    '__attribute__((reqd_work_group_size(SIZE, 1, 1))) kernel void tiled(int n) {}'
succeeds typed_headers --define SIZE=8 --for vendor:amd --for-option=-DSIZE=64
is_silent
succeeds cat n_typed.hpp
says 'using fast =' 'using tiled ='
never_says reqd_work_group_size
