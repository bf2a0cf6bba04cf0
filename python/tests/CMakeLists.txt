# The interpreter is the host's own, so it cannot load a library that is built for another machine
# or with sanitizers.
if(CMAKE_CROSSCOMPILING OR RAYWALK_SANITIZE OR NOT RAYWALK_JIT)
  return()
endif()

file(GLOB python_tests CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS python_tests)
  get_filename_component(name "${file}" NAME_WE)
  string(REPLACE test_ python/ name ${name})
  add_test(NAME ${name} COMMAND "${PROJECT_SOURCE_DIR}/scripts/python" -m pytest -q "${file}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/python;RAYWALK_LIBRARY=$<TARGET_FILE:raywalk_shared>;CC=${CMAKE_C_COMPILER}")
endforeach()
