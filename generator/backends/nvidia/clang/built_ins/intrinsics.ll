; Replacements for the NVVM intrinsics that LLVM compiles differently from what libdevice expects. A call of
; @llvm.nvvm.<name> becomes a call of @__clembed.<name> if that is defined here.

; libdevice expects ties to round to even. LLVM rounds them away from zero, which makes tgamma(0.5f) negative.
declare float @llvm.rint.f32(float)
declare double @llvm.rint.f64(double)

define float @__clembed.round.f(float %x) alwaysinline {
  %y = call float @llvm.rint.f32(float %x)
  ret float %y
}

define double @__clembed.round.d(double %x) alwaysinline {
  %y = call double @llvm.rint.f64(double %x)
  ret double %y
}

; Each of these must be one correctly rounded operation. LLVM would fuse sums with products, and approximate the
; division.
define float @__clembed.add.rn.f(float %x, float %y) alwaysinline {
  %z = call float asm "add.rn.f32 $0, $1, $2;", "=f,f,f"(float %x, float %y) nounwind readnone
  ret float %z
}

define float @__clembed.add.rn.ftz.f(float %x, float %y) alwaysinline {
  %z = call float asm "add.rn.ftz.f32 $0, $1, $2;", "=f,f,f"(float %x, float %y) nounwind readnone
  ret float %z
}

define double @__clembed.add.rn.d(double %x, double %y) alwaysinline {
  %z = call double asm "add.rn.f64 $0, $1, $2;", "=d,d,d"(double %x, double %y) nounwind readnone
  ret double %z
}

define float @__clembed.mul.rn.f(float %x, float %y) alwaysinline {
  %z = call float asm "mul.rn.f32 $0, $1, $2;", "=f,f,f"(float %x, float %y) nounwind readnone
  ret float %z
}

define float @__clembed.mul.rn.ftz.f(float %x, float %y) alwaysinline {
  %z = call float asm "mul.rn.ftz.f32 $0, $1, $2;", "=f,f,f"(float %x, float %y) nounwind readnone
  ret float %z
}

define double @__clembed.mul.rn.d(double %x, double %y) alwaysinline {
  %z = call double asm "mul.rn.f64 $0, $1, $2;", "=d,d,d"(double %x, double %y) nounwind readnone
  ret double %z
}

define float @__clembed.div.rn.f(float %x, float %y) alwaysinline {
  %z = call float asm "div.rn.f32 $0, $1, $2;", "=f,f,f"(float %x, float %y) nounwind readnone
  ret float %z
}

define float @__clembed.div.rn.ftz.f(float %x, float %y) alwaysinline {
  %z = call float asm "div.rn.ftz.f32 $0, $1, $2;", "=f,f,f"(float %x, float %y) nounwind readnone
  ret float %z
}
