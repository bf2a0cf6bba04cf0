pkg_check_modules(GL REQUIRED IMPORTED_TARGET egl glesv2)

add_executable(glref glref.c)
target_link_libraries(glref PRIVATE PkgConfig::GL PkgConfig::GLIB PkgConfig::PNG)

add_executable(benchmark benchmark.c contest.c)
target_link_libraries(benchmark PRIVATE raywalk_library PkgConfig::JANSSON)
target_compile_definitions(benchmark PRIVATE
  RAYWALK_PROGRAM="$<TARGET_FILE:raywalk>" GLREF_PROGRAM="$<TARGET_FILE:glref>")
add_dependencies(benchmark raywalk glref)

add_executable(reload reload.c)
target_link_libraries(reload PRIVATE raywalk_library)

add_executable(points points.c)
target_link_libraries(points PRIVATE raywalk_library)

add_executable(typing typing.c ../tests/support/editor.c)
target_include_directories(typing PRIVATE ../tests)
target_link_libraries(typing PRIVATE PkgConfig::GLIB PkgConfig::JANSSON)
target_compile_definitions(typing PRIVATE RAYWALK_PROGRAM="$<TARGET_FILE:raywalk>")
add_dependencies(typing raywalk)
