# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

add_executable(write_manuals app/cli/manuals/main.c)
target_link_libraries(write_manuals PRIVATE app)
target_compile_options(write_manuals PRIVATE ${source_options})
set(manuals ${PROJECT_BINARY_DIR}/manuals)
add_custom_command(
  OUTPUT ${manuals}/sitegraph.1.gz ${manuals}/sitegraph.bash ${manuals}/_sitegraph
  COMMAND write_manuals ${manuals}
  COMMAND gzip -9nf ${manuals}/sitegraph.1
  DEPENDS write_manuals)
add_custom_target(manual_files ALL DEPENDS ${manuals}/sitegraph.1.gz)

# One search path for both copies. To make room for another, CMake would pad the build's with an
# empty entry, which the loader takes for the current folder.
set_target_properties(sitegraph libsitegraph sitegraph-read PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                      INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS sitegraph libsitegraph)
install(TARGETS sitegraph-read DESTINATION ${CMAKE_INSTALL_LIBDIR}/sitegraph)
set(reader_folder ${CMAKE_INSTALL_FULL_LIBDIR}/sitegraph)
file(RELATIVE_PATH reader_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${reader_folder})
set_source_files_properties(page/documents/reader.c PROPERTIES COMPILE_DEFINITIONS
  "SG_READER_FOLDER=\"${reader_folder}\";SG_READER_FROM_PROGRAM=\"${reader_from_program}\"")
set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_include ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/sitegraph.pc.in sitegraph.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sitegraph.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${manuals}/sitegraph.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manuals}/sitegraph.bash RENAME sitegraph
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in one folder under /usr, and in another elsewhere.
install(CODE "
  set(zsh site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"/usr/?$\")
    set(zsh vendor-completions)
  endif()
  file(INSTALL \"${manuals}/_sitegraph\"
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${zsh}\")")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY datasets/demo-site datasets/demo-site-reworked
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/datasets)
install(FILES datasets/README.md datasets/demo-plan.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/datasets)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The sitegraph developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "crawler and analyser of web sites' link graphs")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "sitegraph crawls a site, stores its link graph in HDF5, measures and audits\n"
    "it, draws maps and reports, and exports it for Gephi.")
string(JOIN "" CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, fonts-dejavu-core, poppler-data")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "chromium-headless-shell, chromium-sandbox, fonts-noto-core, hunspell-pl")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, redis-server")
include(CPack)
