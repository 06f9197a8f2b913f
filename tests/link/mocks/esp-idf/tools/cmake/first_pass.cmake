# ESP-IDF's first reading of a component, which ends where the component registers itself.
macro(idf_component_register)
  return()
endmacro()
include("${COMPONENT_DIR}/CMakeLists.txt")
