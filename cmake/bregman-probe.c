/* Fails to compile, with an error for each archive that suits the flags, the fastest first. */

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#  if !defined(__ARM_FP) || __ARM_ARCH < 7
#  elif defined(__ARM_PCS_VFP)
#    if defined(__ARM_FEATURE_MVE) && (__ARM_FEATURE_MVE & 2) && (__ARM_FP & 8)
#      error fits: thumbv8m.main-none-eabihf cortex-m55
#    endif
#    if __ARM_FP & 8
#      error fits: thumbv7em-none-eabihf cortex-m7
#    endif
#    if __ARM_ARCH >= 8 && defined(__ARM_FEATURE_DSP)
#      error fits: thumbv8m.main-none-eabihf cortex-m33
#    endif
#    if defined(__ARM_FEATURE_DSP)
#      error fits: thumbv7em-none-eabihf cortex-m4
#    endif
#  elif defined(__ARM_FEATURE_DSP)
#    if __ARM_FP & 8
#      error fits: thumbv7em-none-eabi cortex-m7
#    endif
#    error fits: thumbv7em-none-eabi cortex-m4
#  endif
#  ifndef __ARM_PCS_VFP
#    if __ARM_ARCH_ISA_THUMB >= 2
#      error fits: thumbv7m-none-eabi cortex-m3
#    endif
#    ifdef __ARM_FEATURE_DSP
#      error fits: thumbv7em-none-eabi generic
#    endif
#    error fits: thumbv6m-none-eabi cortex-m0plus
#  endif

#elif defined(__riscv) && __riscv_xlen == 32
#  if !defined(__riscv_mul) || !defined(__riscv_compressed) || defined(__riscv_32e)
#  elif defined(__riscv_float_abi_single)
#    error fits: riscv32imafc-unknown-none-elf generic
#  elif defined(__riscv_float_abi_soft)
#    error fits: riscv32imc-unknown-none-elf generic
#  endif

#elif defined(__aarch64__) || defined(_M_ARM64)
#  if defined(__APPLE__)
#    error fits: aarch64-apple-darwin generic
#  elif defined(_MSC_VER)
#    error fits: aarch64-pc-windows-msvc generic
#  elif defined(__linux__) && !defined(BARE_METAL)
#    error fits: aarch64-unknown-linux-gnu generic
#  elif defined(__ELF__)
#    error fits: aarch64-unknown-none generic
#  endif

#elif defined(__x86_64__) || defined(_M_X64)
#  if defined(__APPLE__)
#    error fits: x86_64-apple-darwin generic
#  elif defined(_MSC_VER)
#    error fits: x86_64-pc-windows-msvc generic
#  elif defined(_WIN32)
#    error fits: x86_64-pc-windows-gnu generic
#  elif defined(__linux__)
#    error fits: x86_64-unknown-linux-gnu generic
#  endif
#endif

#error there are no more
