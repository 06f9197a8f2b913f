# Which archives suit the project's compiler and flags. Each is named "TRIPLE CPU".
cmake_policy(VERSION 3.14...3.25)

set(BREGMAN_TARGET "" CACHE STRING "The Rust target; if empty, the compiler is asked")
set(BREGMAN_CPU "" CACHE STRING "The processor that goes with BREGMAN_TARGET, as rustc names it")
set(bregman_PROBE "${CMAKE_CURRENT_LIST_DIR}/bregman-probe.c")
set(bregman_HINT "The core's flags must be in CMAKE_C_FLAGS or add_compile_options() to be seen. \
If they cannot be, set BREGMAN_TARGET to the Rust target")

# Sets `result` to the archives that the probe's source or its errors name.
function(bregman_archives_in result text)
  string(REGEX MATCHALL "fits: [-_.a-z0-9]+ [-a-z0-9]+" archives "${text}")
  list(TRANSFORM archives REPLACE "fits: " "")
  list(REMOVE_DUPLICATES archives)
  set(${result} "${archives}" PARENT_SCOPE)
endfunction()

# Sets `result` to the archives that suit the compiler, the fastest first.
function(bregman_probe result)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/bregman-probe.c")
  if(NOT CMAKE_C_COMPILER_LOADED)
    string(APPEND source "pp")
  endif()
  configure_file("${bregman_PROBE}" "${source}" COPYONLY)
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  list(TRANSFORM options REPLACE "^SHELL:" "")
  if(CMAKE_SYSTEM_NAME MATCHES "^Generic")
    list(APPEND options -DBARE_METAL)
  endif()
  try_compile(bregman_probe_compiled "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/bregman" "${source}"
    COMPILE_DEFINITIONS ${options} OUTPUT_VARIABLE errors)
  bregman_archives_in(archives "${errors}")
  set(${result} "${archives}" PARENT_SCOPE)
endfunction()

# Sets `result` to the reason why an archive does not suit the project, or to nothing.
function(bregman_refusal result triple cpu)
  set(${result} "" PARENT_SCOPE)
  set(bundle "This bundle is for ${triple} (${cpu})")
  if(BREGMAN_TARGET)
    if(NOT BREGMAN_TARGET STREQUAL triple)
      set(${result} "${bundle}, but BREGMAN_TARGET is ${BREGMAN_TARGET}." PARENT_SCOPE)
    endif()
    return()
  endif()

  # A processor that the probe does not know is judged by its triple, and such a triple not at all.
  file(READ "${bregman_PROBE}" source)
  bregman_archives_in(known "${source}")
  set(pattern "${triple} ${cpu}")
  if(NOT pattern IN_LIST known)
    set(pattern "${triple} ")
  endif()
  bregman_probe(fits)
  if(NOT known MATCHES "${pattern}" OR fits MATCHES "${pattern}")
    return()
  endif()

  set(need "none of the standard bundles")
  if(fits)
    list(GET fits 0 best)
    string(REPLACE " " " (" need "${best})")
  endif()
  set(${result} "${bundle}, but the compiler and its flags need ${need}. ${bregman_HINT}."
    PARENT_SCOPE)
endfunction()
