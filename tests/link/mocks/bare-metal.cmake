# A toolchain file like STM32CubeMX's and the Pico SDK's. CC, CFLAGS and LDFLAGS give the core.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
