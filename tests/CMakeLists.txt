pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(test_support PUBLIC raywalk_library PkgConfig::CMOCKA PkgConfig::JANSSON)
target_compile_definitions(test_support PUBLIC
  HAS_VULKAN=$<BOOL:${RAYWALK_VULKAN}>
  PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" RAYWALK_PROGRAM="$<TARGET_FILE:raywalk>")

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} raywalk)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

# With clang and RAYWALK_SANITIZE=fuzzer-no-link,..., each file of fuzz/ is a libFuzzer program.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name "${source}" NAME_WE)
  if(RAYWALK_SANITIZE MATCHES "fuzzer")
    add_executable(${name} "${source}")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT "${source}")
  endif()
  target_link_libraries(${name} PRIVATE test_support)
endforeach()
