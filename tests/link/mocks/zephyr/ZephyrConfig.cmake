# How Zephyr holds its flags and reads modules. The core's flags, from CORE, are on an interface
# target and in generator expressions. The link has -nostdlib, and libgcc before any module.
include("${CMAKE_CURRENT_LIST_DIR}/../bare-metal.cmake")
project(Zephyr-Kernel C)

separate_arguments(core UNIX_COMMAND "$ENV{CORE}")
add_library(zephyr_interface INTERFACE)
target_compile_options(zephyr_interface INTERFACE "$<$<COMPILE_LANGUAGE:C>:${core}>" -Wall -Werror)

function(zephyr_link_libraries)
  target_link_libraries(zephyr_interface INTERFACE ${ARGV})
endfunction()

execute_process(
  COMMAND python3 "${CMAKE_CURRENT_LIST_DIR}/modules.py" ${EXTRA_ZEPHYR_MODULES}
  WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
  OUTPUT_FILE "${CMAKE_BINARY_DIR}/modules.cmake"
  COMMAND_ERROR_IS_FATAL ANY)
include("${CMAKE_BINARY_DIR}/modules.cmake")

add_library(app STATIC)
target_link_libraries(app PUBLIC zephyr_interface)

get_filename_component(boards "${CMAKE_CURRENT_LIST_DIR}/../../../../xtask/boards" ABSOLUTE)
add_executable(monitor "${boards}/cortex_m.c" "${boards}/no_libc.c" "${CMAKE_CURRENT_LIST_DIR}/puts.c")
target_compile_options(monitor PRIVATE -ffreestanding)
target_link_libraries(monitor ${core} -nostdlib "-T${boards}/cortex_m.ld" -Wl,--defsym=__boot=0
  -Wl,--whole-archive app -Wl,--no-whole-archive -lgcc)
