# Short commands for people. The build itself is CMake's, and takes more options in CMAKE_OPTIONS.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ ?= shader
FUZZ_SECONDS ?= 300
FUZZ_SEEDS_shader = tests/cases/green/basic tests/cases/green/language
FUZZ_SEEDS_inputs = tests/cases/green/inputs bench/coral examples
SOURCES = $(shell find bench examples include src tests -name '*.[ch]')

configure = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(CMAKE_OPTIONS)

.PHONY: all demo install deb test sanitize lint format bench fuzz clean
.NOTPARALLEL:

all:
	@scripts/setup build
	$(call configure,$(BUILD))
	cmake --build $(BUILD) --target raywalk raywalk_shared manual

demo: all
	$(BUILD)/raywalk render examples/armillary.glsl --samples 4 -o $(BUILD)/demo.png
	@echo "The picture is $(BUILD)/demo.png"

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

deb:
	@scripts/setup build package
	$(call configure,$(BUILD)-deb) -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr
	cmake --build $(BUILD)-deb --target package

test:
	@scripts/setup build test
	$(call configure,$(BUILD)) -DRAYWALK_TESTS=ON
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

sanitize:
	$(MAKE) test BUILD=$(BUILD)-sanitize \
	    CMAKE_OPTIONS="$(CMAKE_OPTIONS) -DRAYWALK_SANITIZE=address,undefined"
	$(call configure,$(BUILD)-threads) -DRAYWALK_TESTS=ON -DRAYWALK_SANITIZE=thread \
	    -DCMAKE_BUILD_TYPE=Debug -DRAYWALK_VULKAN=OFF -DRAYWALK_VIEWER=OFF
	cmake --build $(BUILD)-threads --target test_embedding
	G_SLICE=always-malloc setarch -R $(BUILD)-threads/tests/test_embedding

lint:
	@scripts/setup build test bench lint
	scripts/arrows
	clang-format-16 --dry-run --Werror $(SOURCES)
	$(call configure,$(BUILD)) -DRAYWALK_TESTS=ON -DRAYWALK_BENCHMARK=ON
	cmake --build $(BUILD)
	echo $(filter %.c,$(SOURCES)) | xargs -n 4 -P $(JOBS) clang-tidy-16 -p $(BUILD) --quiet

format:
	@scripts/setup lint
	clang-format-16 -i $(SOURCES)

bench:
	@scripts/setup build bench
	$(call configure,$(BUILD)) -DRAYWALK_BENCHMARK=ON
	cmake --build $(BUILD) --target benchmark
	$(BUILD)/bench/benchmark $(BENCH_OPTIONS) bench/*.glsl bench/*/

fuzz:
	@scripts/setup build test fuzz
	$(call configure,$(BUILD)-fuzz) -DCMAKE_C_COMPILER=clang-16 -DRAYWALK_TESTS=ON \
	    -DRAYWALK_JIT=OFF -DRAYWALK_SANITIZE=fuzzer-no-link,address,undefined
	cmake --build $(BUILD)-fuzz --target fuzz_$(FUZZ)
	mkdir -p $(BUILD)-fuzz/$(FUZZ)
	$(BUILD)-fuzz/tests/fuzz_$(FUZZ) -max_total_time=$(FUZZ_SECONDS) -max_len=3000 -mutate_depth=2 -timeout=20 \
	    -artifact_prefix=$(BUILD)-fuzz/ $(BUILD)-fuzz/$(FUZZ) $(FUZZ_SEEDS_$(FUZZ)) tests/cases/fuzz

clean:
	rm -rf $(BUILD) $(BUILD)-sanitize $(BUILD)-threads $(BUILD)-fuzz $(BUILD)-deb
