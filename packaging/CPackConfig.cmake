# What CPack makes of the files that `packaging/make` lays out.
set(CPACK_PACKAGE_NAME emitter-studio)
set(CPACK_PACKAGE_VERSION $ENV{VERSION})
set(CPACK_PACKAGE_DESCRIPTION "A desktop editor for the emitter presets of the Ritmolux music visualizer")
set(CPACK_PACKAGE_CONTACT "The Emitter Studio authors")
set(CPACK_PACKAGE_FILE_NAME $ENV{NAME})
set(CPACK_INSTALLED_DIRECTORIES $ENV{STAGE} $ENV{PREFIX})

set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The window loads these as it starts, so they cannot be read from the program.
string(REPLACE " " ", " CPACK_DEBIAN_PACKAGE_DEPENDS "$ENV{DEPENDS}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, xdg-desktop-portal | zenity")

set(CPACK_DMG_VOLUME_NAME "Emitter Studio")
