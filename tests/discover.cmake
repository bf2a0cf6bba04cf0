# For ctest: makes a test of each name that a test program lists, so that they spread over the cores.
function(add_tests_of topic)
  execute_process(COMMAND ${ARGN} --list OUTPUT_VARIABLE listing RESULT_VARIABLE status
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0 OR listing STREQUAL "")
    message(FATAL_ERROR "test_${topic} lists no tests: ${status}")
  endif()
  string(REPLACE "\n" ";" names "${listing}")
  foreach(name IN LISTS names)
    add_test("${topic}/${name}" ${ARGN} "${name}")
    set_tests_properties("${topic}/${name}" PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
      ENVIRONMENT "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_FUNCTION_LIST_DIR}/leaks.supp'")
  endforeach()
endfunction()
