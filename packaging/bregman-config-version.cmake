# As Cargo has it: a later version serves if its leftmost non-zero number is the same.
set(PACKAGE_VERSION "@VERSION@")
string(REGEX MATCH "^(0\\.)*[0-9]+" series "${PACKAGE_VERSION}")
string(REGEX MATCH "^(0\\.)*[0-9]+" wanted_series "${PACKAGE_FIND_VERSION}")

if(series STREQUAL wanted_series AND NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
