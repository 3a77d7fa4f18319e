# Each PATH/NAME_test.c tests the source file of the same path. They build with `--target tests`.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC app)
sitegraph_precompile_headers(test_support)
target_compile_definitions(test_support PUBLIC SG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(tests)
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source ${unit_tests})
  string(REGEX REPLACE "\\.c$" "" name ${source})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/run-c-test $<TARGET_FILE:${name}>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()

# These link only with clang: see fuzz/run.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.c)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE app -fsanitize=fuzzer)
endforeach()

add_library(glib_locks STATIC EXCLUDE_FROM_ALL tsan/glib_locks.c)
# The linker also sends the calls of shared libraries to these functions.
set_target_properties(glib_locks PROPERTIES C_VISIBILITY_PRESET default)
target_include_directories(glib_locks SYSTEM PRIVATE ${base_packages_INCLUDE_DIRS})
if(SITEGRAPH_SANITIZE MATCHES thread)
  foreach(name mutex_lock mutex_unlock mutex_trylock cond_wait cond_wait_until
               once_init_enter once_init_leave thread_pool_new thread_pool_push thread_pool_free)
    target_link_options(glib_locks INTERFACE -Wl,--wrap=g_${name},--undefined=__wrap_g_${name})
  endforeach()
  target_link_libraries(base PUBLIC glib_locks)
endif()
