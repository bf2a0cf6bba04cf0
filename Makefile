# Short commands for people. The build itself is CMake's, and takes more options in CMAKE_OPTIONS.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ ?= shader
FUZZ_SECONDS ?= 300
FUZZ_SEEDS_shader = tests/cases/green/basic tests/cases/green/language
FUZZ_SEEDS_inputs = tests/cases/green/inputs bench/coral
SOURCES = $(shell find bench include src tests -name '*.[ch]')

configure = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(CMAKE_OPTIONS)

.PHONY: all demo test sanitize lint format bench fuzz clean
.NOTPARALLEL:

all:
	@scripts/setup build
	$(call configure,$(BUILD))
	cmake --build $(BUILD) --target raywalk

demo: all
	$(BUILD)/raywalk render examples/armillary.glsl --samples 4 -o $(BUILD)/demo.png
	@echo "The picture is $(BUILD)/demo.png"

test:
	@scripts/setup build test
	$(call configure,$(BUILD)) -DRAYWALK_TESTS=ON
	cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

sanitize:
	$(MAKE) test BUILD=$(BUILD)-sanitize \
	    CMAKE_OPTIONS="$(CMAKE_OPTIONS) -DRAYWALK_SANITIZE=address,undefined"

lint:
	@scripts/setup build test bench lint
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
	rm -rf $(BUILD) $(BUILD)-sanitize $(BUILD)-fuzz
