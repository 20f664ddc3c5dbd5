; printf.cpp turns each call of printf into a call of this.

declare i32 @vprintf(ptr, ptr)

; vprintf returns the number of arguments, or a negative number. OpenCL's printf returns 0 or -1.
define i32 @__clembed_printf(ptr %format, ptr %arguments) alwaysinline {
  %count = call i32 @vprintf(ptr %format, ptr %arguments)
  %status = ashr i32 %count, 31
  ret i32 %status
}
