# Read by packaging/build, from the folder in which it has laid out the files.
name: tabwarden
arch: ${ARCH}
version: ${VERSION}
section: web
maintainer: The Tabwarden project
homepage: ${WEBSITE}
description: ${COMMENT}
contents:
  - { src: bin/tabwarden, dst: /usr/bin/tabwarden }
  - { src: share/applications/*, dst: /usr/share/applications/ }
  - { src: share/icons/hicolor/*/apps/*, dst: /usr/share/icons/hicolor }
  # As a tree, so that the package owns these folders and removes them again.
  - { src: share/tabwarden, dst: /usr/share/tabwarden, type: tree }
overrides:
  deb:
    # GLFW opens most of these only at run time.
    depends: ["libc6 (>= ${GLIBC})", libgl1, libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2, libxxf86vm1]
    recommends: [fonts-noto-cjk] # for Chinese
    suggests: [gnome-keyring]
  rpm:
    depends:
      - libc.so.6(GLIBC_${GLIBC})(64bit)
      - libGL.so.1()(64bit)
      - libX11.so.6()(64bit)
      - libXcursor.so.1()(64bit)
      - libXi.so.6()(64bit)
      - libXinerama.so.1()(64bit)
      - libXrandr.so.2()(64bit)
      - libXxf86vm.so.1()(64bit)
