pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(test_support PUBLIC raywalk_library PkgConfig::CMOCKA PkgConfig::JANSSON)
target_compile_definitions(test_support PUBLIC
  HAS_VULKAN=$<BOOL:${RAYWALK_VULKAN}>
  BUILD_FOLDER="${PROJECT_BINARY_DIR}" PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" RAYWALK_PROGRAM="$<TARGET_FILE:raywalk>")

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
if(RAYWALK_VULKAN)
  find_library(VULKAN_LOADER NAMES libvulkan.so.1 REQUIRED)
  add_library(mock_vulkan SHARED mock/vulkan.c)
  set_target_properties(mock_vulkan PROPERTIES OUTPUT_NAME vulkan SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY mock)
  target_include_directories(mock_vulkan SYSTEM PRIVATE ${VULKAN_HEADERS})
  target_compile_definitions(mock_vulkan PRIVATE REAL_LOADER="${VULKAN_LOADER}")
  target_link_libraries(mock_vulkan PRIVATE PkgConfig::GLIB ${CMAKE_DL_LIBS})
  target_compile_definitions(test_support PUBLIC MOCK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/mock")
else()
  list(FILTER test_sources EXCLUDE REGEX "/test_gpu")
endif()
# A program outside would need the sanitizers too.
if(RAYWALK_SANITIZE)
  list(FILTER test_sources EXCLUDE REGEX "/test_install")
endif()
if(NOT RAYWALK_VIEWER)
  list(FILTER test_sources EXCLUDE REGEX "/test_view")
endif()
foreach(source IN LISTS test_sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} raywalk)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp'")
endforeach()

add_library(example OBJECT ../examples/library/draw.c)
target_link_libraries(example PRIVATE raywalk_library)

# The longest start first.
set_tests_properties(test_random test_cases PROPERTIES COST 100)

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
