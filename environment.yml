# What raywalk needs from conda-forge, where apt cannot be used. `make` takes only the lines whose
# comment fits the job and the options; by hand, `micromamba create -f environment.yml` takes all.
name: raywalk
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler # build
  - binutils # build
  - cmake>=3.25 # build
  - ninja # build
  - pkg-config # build
  - glib>=2.74 # build
  - libpng # build
  - zlib # build
  - libjpeg-turbo # build
  - libwebp-base # build
  - libexif # build
  - isa-l # build
  - jansson # build
  - libzip # build
  # Two of conda-forge's LLVMs share some symbols and crash in one process. Mesa below has this one.
  - llvmdev=21 # build JIT
  - libvulkan-headers # build VULKAN
  - libvulkan-loader # build VULKAN
  - spirv-headers # build VULKAN
  - openexr>=3.1 # build EXR
  - sdl2 # build VIEWER
  - sdl2_ttf # build VIEWER
  - fontconfig # build VIEWER
  - expat # build VIEWER
  - font-ttf-dejavu-sans-mono # build VIEWER
  - cmocka # test
  - glslang # test
  - ffmpeg # test
  - jq # test
  - nvim # test
  - parallel # test
  - python>=3.11 # test JIT
  - numpy # test JIT
  - pytest # test JIT
  - mesalib=25.3 # test VULKAN
  - vulkan-validation-layers # test VULKAN
  - spirv-tools # test VULKAN
  - xorg-xvfb-server # test VIEWER
  - xorg-xorgproto # test VIEWER
  - xdotool # test VIEWER
  - python>=3.11 # python
  - numpy # python
