cmake_minimum_required(VERSION 3.25)
file(STRINGS include/raywalk/api.h version REGEX "define RW_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(raywalk VERSION ${version} LANGUAGES C
  DESCRIPTION "Draws, films and looks inside Shadertoy and other GLSL shaders")

option(RAYWALK_JIT "Build the LLVM back end" ON)
option(RAYWALK_VULKAN "Build the GPU back end" ON)
option(RAYWALK_EXR "Read and write OpenEXR" ON)
option(RAYWALK_VIEWER "Build the live window" ON)
option(RAYWALK_TESTS "Build the tests" OFF)
option(RAYWALK_BENCHMARK "Build the benchmark's OpenGL yardstick" OFF)
option(RAYWALK_WERROR "Take the compiler's warnings as errors" OFF)
set(RAYWALK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
# Line numbers are enough for a trace. Full debugging data would double the time of building.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g1 -DNDEBUG")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Otherwise CMake ends the programs' search path with a colon, which means the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The interpreter and the folder must round exactly as the IR says, so the compiler may not fuse.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)
# Named whole numbers are enums here.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
# Keeps to the oldest GLib that is supported, without warnings of what later ones have replaced.
add_compile_definitions(GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74)
add_compile_definitions(_XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
if(RAYWALK_WERROR)
  add_compile_options(-Werror)
endif()
if(RAYWALK_SANITIZE)
  add_compile_options(-fsanitize=${RAYWALK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # Destructors are cast to GDestroyNotify, as GLib expects.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)
  add_link_options(-fsanitize=${RAYWALK_SANITIZE})
  add_compile_definitions(RW_SANITIZED)
endif()

# conda's compilers ask for the older kind of run path, which LD_LIBRARY_PATH cannot override. That
# is how another Vulkan loader is chosen.
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--enable-new-dtags HAS_RUNPATH)
if(HAS_RUNPATH)
  add_link_options(LINKER:--enable-new-dtags)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(JPEG REQUIRED IMPORTED_TARGET libjpeg)
pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET libwebpdemux libwebp libexif)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.13)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip>=1.6)

# Writes TABLE.c, in which the array rw_TABLE holds the files of a folder that match some patterns.
function(embed table folder)
  set(folder "${PROJECT_SOURCE_DIR}/${folder}")
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${folder}" ${patterns})
  list(TRANSFORM names PREPEND "${folder}/" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT ${table}.c
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DFILES=${names}" -DTABLE=rw_${table}
            -DOUTPUT=${table}.c -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${paths} cmake/embed.cmake
    VERBATIM)
endfunction()

embed(embedded_files glsl *.glsl)
embed(web_files web *.css *.glsl *.html *.js)

file(GLOB library_sources CONFIGURE_DEPENDS
  src/assist/*.c src/base/*.c src/batch/*.c src/cpu/*.c src/eval/*.c src/export/*.c src/front/*.c src/front/*/*.c src/inspect/*.c
  src/interp/*.c src/ir/*.c src/ir/*/*.c src/job/*.c src/load/*.c src/media/*.c src/mesh/*.c src/mesh/*/*.c
  src/render/*.c src/scene/*.c)
add_library(raywalk_library STATIC ${library_sources} embedded_files.c web_files.c)
set_target_properties(raywalk_library PROPERTIES OUTPUT_NAME raywalk)
target_include_directories(raywalk_library PUBLIC include PRIVATE src)
target_link_libraries(raywalk_library PUBLIC PkgConfig::GLIB m PRIVATE PkgConfig::PNG PkgConfig::ISAL PkgConfig::JPEG
  PkgConfig::PICTURES PkgConfig::JANSSON PkgConfig::ZIP)

# A part that is left out has one file in its place.
function(add_part folder is_wanted)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.c)
  if(is_wanted)
    list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
  else()
    list(FILTER sources INCLUDE REGEX "/absent\\.c$")
  endif()
  target_sources(raywalk_library PRIVATE ${sources})
endfunction()

add_part(cpu/jit ${RAYWALK_JIT})
if(RAYWALK_JIT)
  include(cmake/llvm.cmake)
  target_link_libraries(raywalk_library PRIVATE raywalk_llvm)
endif()

# Only the headers are needed: the loader is opened at run time.
add_part(gpu ${RAYWALK_VULKAN})
if(RAYWALK_VULKAN)
  find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
  find_path(SPIRV_HEADERS spirv/unified1/spirv.h REQUIRED)
  target_include_directories(raywalk_library SYSTEM PRIVATE ${VULKAN_HEADERS} ${SPIRV_HEADERS})
  target_link_libraries(raywalk_library PRIVATE ${CMAKE_DL_LIBS})
endif()

# Of OpenEXR's libraries, only the core, which is C.
add_part(media/exr ${RAYWALK_EXR})
if(RAYWALK_EXR)
  pkg_check_modules(EXR REQUIRED OpenEXR>=3.1)
  list(FILTER EXR_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore)
  target_include_directories(raywalk_library SYSTEM PRIVATE ${EXR_INCLUDE_DIRS})
  target_link_libraries(raywalk_library PRIVATE ${EXR_LINK_LIBRARIES})
endif()

# The same objects again. LLVM's targets and the Vulkan drivers outlive a renderer, so it is never unloaded.
add_library(raywalk_shared SHARED)
set_target_properties(raywalk_shared PROPERTIES OUTPUT_NAME raywalk EXPORT_NAME raywalk LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION 1)
target_sources(raywalk_shared PRIVATE $<TARGET_OBJECTS:raywalk_library>)
target_link_libraries(raywalk_shared PRIVATE raywalk_library)
set(gnu_linker_flags LINKER:-z,nodelete "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
check_linker_flag(C "${gnu_linker_flags}" HAS_GNU_LINKER)
if(HAS_GNU_LINKER)
  target_link_options(raywalk_shared PRIVATE ${gnu_linker_flags})
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(raywalk_commands STATIC ${cli_sources})
target_include_directories(raywalk_commands PUBLIC src)
target_link_libraries(raywalk_commands PUBLIC raywalk_library PkgConfig::JANSSON)
add_executable(raywalk src/cli/main.c)
target_link_libraries(raywalk PRIVATE raywalk_commands)

if(RAYWALK_VIEWER)
  pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf fontconfig)
  file(GLOB view_sources CONFIGURE_DEPENDS src/view/*.c)
  add_executable(raywalk-view ${view_sources})
  # Otherwise SDL's header brings in every x86 intrinsic, which is most of the time of compiling.
  target_compile_definitions(raywalk-view PRIVATE SDL_DISABLE_IMMINTRIN_H)
  target_link_libraries(raywalk-view PRIVATE raywalk_commands PkgConfig::WINDOW)
  add_dependencies(raywalk raywalk-view)
endif()

include(cmake/install.cmake)

if(RAYWALK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(python/tests)
endif()
if(RAYWALK_BENCHMARK)
  add_subdirectory(bench)
endif()
