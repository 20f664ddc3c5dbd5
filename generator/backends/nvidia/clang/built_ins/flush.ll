; Linked where denormal floats become zero. It selects the code that libdevice has for that.

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
