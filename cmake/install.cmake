# What `cmake --install` puts where, and the Debian packages that cpack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

add_executable(raywalk-manual src/manual/main.c)
target_link_libraries(raywalk-manual PRIVATE raywalk_commands)
add_custom_command(OUTPUT raywalk.1 raywalk.bash
  COMMAND raywalk-manual page raywalk.1
  COMMAND raywalk-manual completion raywalk.bash
  DEPENDS raywalk-manual)
add_custom_target(manual ALL DEPENDS raywalk.1 raywalk.bash)

# These two find the headers and the library from where they themselves are.
set(pkgconfig_folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH headers_from_pkgconfig "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(private_libraries ${llvm_library} ${EXR_LINK_LIBRARIES} -lglib-2.0 -lpng -lisal -ljpeg
  -lwebpdemux -lwebp -lexif -ljansson -lzip -lm)
list(JOIN private_libraries " " private_flags)
configure_file(cmake/raywalk-config.cmake.in raywalk-config.cmake @ONLY)
configure_file(cmake/raywalk.pc.in raywalk.pc @ONLY)
write_basic_package_version_file(raywalk-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS raywalk raywalk_library)
install(TARGETS raywalk_shared EXPORT raywalk INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT raywalk NAMESPACE raywalk:: FILE raywalk-targets.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/raywalk")
install(FILES "${PROJECT_BINARY_DIR}/raywalk-config.cmake" "${PROJECT_BINARY_DIR}/raywalk-config-version.cmake"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/raywalk")
install(FILES "${PROJECT_BINARY_DIR}/raywalk.pc" DESTINATION "${pkgconfig_folder}")
install(DIRECTORY include/raywalk TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/raywalk.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${PROJECT_BINARY_DIR}/raywalk.bash" RENAME raywalk
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES README.md LICENSE TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
if(RAYWALK_VIEWER)
  install(TARGETS raywalk-view COMPONENT view)
endif()

# The viewer is a package of its own, so that a server needs no X libraries.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The raywalk contributors")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME raywalk)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The program, the C library with its headers, and the manual.")
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "ffmpeg (>= 7:5.1), libvulkan1")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS raywalk-view)
set(CPACK_DEBIAN_VIEW_DESCRIPTION "The live window, for 'raywalk view'.")
set(CPACK_DEBIAN_VIEW_PACKAGE_DEPENDS "raywalk (= ${PROJECT_VERSION}), fonts-dejavu-core")
include(CPack)
