cmake_minimum_required(VERSION 3.18)
project(sitegraph VERSION 0.2.0 LANGUAGES C)

option(SITEGRAPH_STRICT "Treat the compiler's warnings as errors" OFF)
set(SITEGRAPH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The same objects make the program and the shared library, which exports only api/sitegraph.h.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

add_compile_definitions(_GNU_SOURCE SG_VERSION="${PROJECT_VERSION}")
add_compile_definitions(GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74)
add_link_options(-Wl,--as-needed)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
if(SITEGRAPH_SANITIZE)
  add_compile_options(-fsanitize=${SITEGRAPH_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SITEGRAPH_SANITIZE})
endif()

set(source_options -Wall -Wextra -Wconversion -Wshadow -fno-math-errno
                   $<$<BOOL:${SITEGRAPH_STRICT}>:-Werror>)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Builds a folder's other code into the program: PATH becomes PATH.inc, its bytes for an initialiser.
function(sitegraph_embed folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.html
       ${folder}/*.css ${folder}/*.js ${folder}/*.lua)
  foreach(path ${files})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${path}.inc CONTENT "${bytes}\n")
  endforeach()
endfunction()

# Reading GLib's headers is a third of a build. The plain build goes without this, so that it shows
# a missing include, and clang-tidy can use its commands.
function(sitegraph_precompile_headers target)
  if(SITEGRAPH_SANITIZE)
    target_precompile_headers(${target} PRIVATE <glib.h> <math.h> <stdio.h> <unistd.h>)
  endif()
endfunction()

# One static library for a code folder, on the PACKAGES of pkg-config and the folders that it USES.
function(sitegraph_folder name)
  cmake_parse_arguments(FOLDER "" "" "PACKAGES;USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$|/api/library/|/page/documents/pdf\\.c$")
  pkg_check_modules(${name}_packages REQUIRED IMPORTED_TARGET glib-2.0 ${FOLDER_PACKAGES})
  sitegraph_embed(${name})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${FOLDER_USES} PkgConfig::${name}_packages Threads::Threads m)
  target_compile_options(${name} PRIVATE ${source_options})
  sitegraph_precompile_headers(${name})
endfunction()

# These have no file for pkg-config.
find_library(LIBCSV csv REQUIRED)
find_library(LIBSTEMMER stemmer REQUIRED)

sitegraph_folder(base)
sitegraph_folder(page PACKAGES libarchive libxml-2.0 icu-uc libxxhash hunspell libexttextcat jansson
                 USES base ${LIBSTEMMER})
pkg_get_variable(textcat_folder libexttextcat pkgdatadir)
set_source_files_properties(page/words/language_guess.c PROPERTIES COMPILE_DEFINITIONS
                            SG_TEXTCAT_FOLDER="${textcat_folder}")
sitegraph_folder(graph PACKAGES hdf5 igraph jansson libarchive libdeflate libzstd libxxhash zlib USES page ${LIBCSV})
sitegraph_folder(metrics USES graph)
sitegraph_folder(viz PACKAGES cairo pangocairo libdeflate libjpeg USES graph)
sitegraph_folder(export PACKAGES libxml-2.0 jansson xlsxwriter USES graph)
sitegraph_folder(search PACKAGES libpcre2-8 sqlite3 jansson libzstd USES graph)
sitegraph_folder(crawl PACKAGES libcurl zlib libbrotlidec libpsl USES search graph)
sitegraph_folder(restructure USES metrics)
sitegraph_folder(api USES crawl export restructure viz)
sitegraph_folder(app PACKAGES libmicrohttpd USES api)

pkg_check_modules(hiredis IMPORTED_TARGET hiredis) # Only the parallel crawl needs it.
if(hiredis_FOUND)
  set_source_files_properties(crawl/parallel/redis.c PROPERTIES COMPILE_DEFINITIONS SG_HAVE_HIREDIS)
  target_link_libraries(crawl PUBLIC PkgConfig::hiredis)
endif()

# Each file of app/cli/commands/ defines the command of its name.
file(GLOB command_files CONFIGURE_DEPENDS app/cli/commands/*.c)
list(TRANSFORM command_files REPLACE ".*/(.*)\\.c" "COMMAND(\\1)\n")
list(JOIN command_files "" command_list)
file(CONFIGURE OUTPUT commands.inc CONTENT "${command_list}")

add_executable(sitegraph app/cli/main.c)
target_link_libraries(sitegraph PRIVATE app)
target_compile_options(sitegraph PRIVATE ${source_options})

# Documents are parsed in a program of their own, so no other has to load poppler.
pkg_check_modules(poppler REQUIRED IMPORTED_TARGET poppler-glib)
add_executable(sitegraph-read app/document_reader/main.c page/documents/pdf.c)
target_link_libraries(sitegraph-read PRIVATE page PkgConfig::poppler)
target_compile_options(sitegraph-read PRIVATE ${source_options})
add_dependencies(sitegraph sitegraph-read)

file(GLOB library_sources CONFIGURE_DEPENDS api/library/*.c)
add_library(libsitegraph SHARED ${library_sources})
set_target_properties(libsitegraph PROPERTIES OUTPUT_NAME sitegraph VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR} PUBLIC_HEADER api/sitegraph.h)
target_link_libraries(libsitegraph PRIVATE api)
add_dependencies(libsitegraph sitegraph-read)
target_link_options(libsitegraph PRIVATE -Wl,--version-script=${PROJECT_SOURCE_DIR}/api/library/exports.map)
target_compile_options(libsitegraph PRIVATE ${source_options})

# The tests build these against the installed package. This checks them as source.
file(GLOB examples CONFIGURE_DEPENDS docs/examples/*.c)
add_library(examples OBJECT ${examples} tests/cli/library_calls.c)
target_include_directories(examples PRIVATE api)
target_compile_options(examples PRIVATE ${source_options})

include(packaging/install.cmake)

enable_testing()
add_subdirectory(tests)
