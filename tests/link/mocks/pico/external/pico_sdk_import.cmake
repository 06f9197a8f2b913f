# As much of the Pico SDK as the sample uses. Like the real one, it confines searches for packages.
set(CMAKE_TOOLCHAIN_FILE "${CMAKE_CURRENT_LIST_DIR}/../../bare-metal.cmake")
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_CXX_COMPILER "$ENV{CC}")
set(CMAKE_CXX_COMPILER_FORCED TRUE)

function(pico_sdk_init)
  add_library(pico_stdlib INTERFACE)
  file(WRITE "${CMAKE_BINARY_DIR}/sdk/pico/stdlib.h" "static inline void stdio_init_all(void) {}\n")
  target_include_directories(pico_stdlib INTERFACE "${CMAKE_BINARY_DIR}/sdk")
endfunction()

function(pico_add_extra_outputs target)
endfunction()
