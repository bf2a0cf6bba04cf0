# Short commands for people. The build itself is CMake's, and takes more options in CMAKE_OPTIONS.
# docs/install.md describes SETUP and CROSS.
BUILD ?= build$(CROSS:%=-%)
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
DEB_BUILD ?= $(BUILD)-deb
FUZZ ?= front
FUZZ_SECONDS ?= 300
SOURCES = $(shell find bench examples include src tests -name '*.[ch]' -not -path 'tests/cases/*')
SCRIPTS = $(shell grep -rlE '^.!.*[/ ](ba)?sh$$' .ci bench examples scripts)
JAVASCRIPT = $(wildcard editors tests/browser web)
# An emulator takes many minutes for the demo's usual size.
EMULATOR = $(if $(CROSS),qemu-aarch64)
DEMO_OPTIONS = $(if $(CROSS),--size 320x180 --samples 1,--samples 4)
# The slowest tests mostly repeat other tests' code on larger inputs, so each runs in only one of
# `make test` and `make sanitize`. `make test-all` runs them both ways.
ONLY_PLAIN = limits/ manual/ dialects/ gpu_faults/ messages/types mesh/solid/ precision/ \
    inspect/the_examples geometry/examples library/shapes cases/language/large-values
ONLY_SANITIZED = damage/ budgets/finished_frames budgets/every_command saving/pruned/ library/bounds \
    inputs/unpacked_exports export/the_examples media/what_is_cut path/adaptive_stops farm/shards_are \
    farm/a_gpu_writes farm/the_recipes films/a_click films/an_interrupted mesh_files/a_refusal \
    mesh_files/any_number
leave_out = $(if $(RAYWALK_TEST_ALL),,--exclude-regex '^($(subst $() ,|,$(strip $(1))))')
CTEST_OPTIONS ?= $(call leave_out,$(ONLY_SANITIZED))
export BUILD CMAKE_OPTIONS CROSS SETUP

cmake = scripts/within cmake
configure = $(cmake) -S . -B $(1) -G Ninja --log-level=WARNING $(CROSS:%=--toolchain cmake/%.cmake) $(CMAKE_OPTIONS)
tidy = echo $(filter %.c,$(SOURCES)) | xargs -n 1 -P $(JOBS) \
    clang-tidy-22 -p $(BUILD) --quiet --extra-arg=-Wno-enum-float-conversion

.PHONY: all demo install deb python try-python test test-all browser-test extension editor-test sanitize races lint lint-tools analyze format bench fuzz clean
.NOTPARALLEL:

all:
	@scripts/setup build
	$(call configure,$(BUILD))
	$(cmake) --build $(BUILD) --target raywalk raywalk_shared manual

demo: all
	$(EMULATOR) $(BUILD)/raywalk render examples/armillary.glsl $(DEMO_OPTIONS) -o $(BUILD)/demo.png
	@echo "The picture is $(BUILD)/demo.png"

install: all
	$(cmake) --install $(BUILD) --prefix $(PREFIX)

deb:
	@BUILD=$(DEB_BUILD) scripts/setup build package
	$(call configure,$(DEB_BUILD)) -DCMAKE_INSTALL_PREFIX=/usr
	$(cmake) --build $(DEB_BUILD) --target package

python: all
	@test -z "$(CROSS)" || { echo "A wheel is for the machine that builds it, so CROSS cannot be set." >&2; exit 1; }
	@scripts/setup python
	rm -f $(BUILD)/raywalk-*.whl
	scripts/within scripts/python python/backend/raywalk_build.py $(BUILD)/libraywalk.so $(BUILD)

try-python: python
	@scripts/setup test
	scripts/within scripts/try-python $(WAYS)

# Some tests mostly wait, so one more runs than there are processors.
test:
	@scripts/setup build test
	$(call configure,$(BUILD)) -DRAYWALK_TESTS=ON
	$(cmake) --build $(BUILD)
	scripts/within ctest --test-dir $(BUILD) --parallel $$(($(JOBS) + 1)) --output-on-failure --no-tests=error \
	    $(CTEST_OPTIONS)

test-all:
	RAYWALK_TEST_ALL=1 $(MAKE) test sanitize races
	$(MAKE) lint analyze

# Node from elsewhere comes with its own npm, which Debian's would clash with.
browser-test: all
	@scripts/setup browser $$(command -v npm >/dev/null || echo node)
	install -D -t $(BUILD)/browser tests/browser/package.json
	npm install --prefix $(BUILD)/browser --no-audit --no-fund --ignore-scripts
	NODE_PATH=$(BUILD)/browser/node_modules node tests/browser/check.js $(BUILD)/raywalk $(BROWSER_OPTIONS)

# It is packaged from a copy, which keeps node_modules out of the sources.
extension:
	@command -v npm >/dev/null || scripts/setup node
	install -D -m 644 -t $(BUILD)/vscode editors/vscode/*.js* LICENSE
	npm install --prefix $(BUILD)/vscode --no-audit --no-fund --ignore-scripts
	npm install --prefix $(BUILD)/vsce --no-audit --no-fund --ignore-scripts @vscode/vsce@2.15.0
	cd $(BUILD)/vscode && ../vsce/node_modules/.bin/vsce package --allow-missing-repository -o ../raywalk.vsix

# Debian has no code-server; conda-forge has. It must be on the PATH, or named by CODE_SERVER.
editor-test: all extension
	@scripts/setup browser
	install -D -t $(BUILD)/browser tests/browser/package.json
	npm install --prefix $(BUILD)/browser --no-audit --no-fund --ignore-scripts
	NODE_PATH=$(BUILD)/browser/node_modules node tests/browser/editor.js $(BUILD)/raywalk $(BUILD)/raywalk.vsix \
	    docs/pictures/editor.png

# Less optimising and less debugging data build in half the time, and traces still have their lines.
sanitize:
	$(MAKE) test CTEST_OPTIONS="$(call leave_out,$(ONLY_PLAIN))" \
	    BUILD=$(BUILD)-sanitize CMAKE_OPTIONS="$(CMAKE_OPTIONS) -DRAYWALK_SANITIZE=address,undefined \
	    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-Og -g1'"

races:
	@scripts/setup build test
	$(call configure,$(BUILD)-threads) -DRAYWALK_TESTS=ON -DRAYWALK_SANITIZE=thread \
	    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-g1 -DRAYWALK_VULKAN=OFF -DRAYWALK_VIEWER=OFF
	$(cmake) --build $(BUILD)-threads --target test_embedding
	G_SLICE=always-malloc setarch -R $(BUILD)-threads/tests/test_embedding

lint-tools:
	@scripts/setup build test bench lint
	$(call configure,$(BUILD)) -DRAYWALK_TESTS=ON -DRAYWALK_BENCHMARK=ON
	$(cmake) --build $(BUILD)

lint: lint-tools
	scripts/arrows
	shellcheck $(SCRIPTS)
	scripts/lint-python
	NODE_PATH=/usr/share/nodejs eslint $(JAVASCRIPT)
	@clang-format-22 --dry-run --Werror $(SOURCES)
	@$(tidy) --checks='-clang-analyzer-*'

analyze: lint-tools
	@$(tidy) --checks='-bugprone-*,-cert-*,-misc-*,-performance-*,-portability-*,-readability-*'

format:
	@scripts/setup lint
	@clang-format-22 -i $(SOURCES)
	@scripts/lint-python --format

bench:
	@scripts/setup build bench
	$(call configure,$(BUILD)) -DRAYWALK_BENCHMARK=ON
	$(cmake) --build $(BUILD) --target benchmark
	$(BUILD)/bench/benchmark $(BENCH_OPTIONS) bench/*.glsl bench/*/

fuzz:
	@scripts/setup build test fuzz
	$(call configure,$(BUILD)-fuzz) -DCMAKE_C_COMPILER=clang-22 -DRAYWALK_TESTS=ON -DRAYWALK_JIT=OFF \
	    -DRAYWALK_SANITIZE=fuzzer-no-link,address,undefined \
	    -DCMAKE_C_FLAGS='-fno-sanitize-coverage=trace-cmp,stack-depth -fprofile-instr-generate -fcoverage-mapping'
	$(cmake) --build $(BUILD)-fuzz --target fuzz_$(FUZZ)
	scripts/fuzz $(BUILD)-fuzz $(FUZZ) $(FUZZ_SECONDS)

clean:
	rm -rf $(BUILD) $(BUILD)-sanitize $(BUILD)-threads $(BUILD)-fuzz $(BUILD)-deb $(BUILD)-ci $(BUILD)-ci-*
