# Every target sets up what it needs in .venv. docs/development.md describes them.
PYTHON ?= python3
VENV ?= .venv
FUZZ_TARGETS ?= html text envelope pdf_content pdf_objects instructions
FUZZ_SECONDS ?= 600
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)

CYTHON := $(shell find doc2struct/_fast -name '*.pyx' -o -name '*.pxd')
NATIVE := setup.py doc2struct/_fast/core/simd.h $(CYTHON)
NEEDS_MORE := browser or ocr or ray or s3 or stress
ASAN := PYTHONMALLOC=malloc UBSAN_OPTIONS=print_stacktrace=1 \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=5
DIGEST := scripts/digest_rows.py examples tests/cases/documents tests/presets/documents $(CORPUS)
ARM := $(abspath build/aarch64)
PYTHON_VERSION = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_python_version())')
CROSS = CC=aarch64-linux-gnu-gcc LDSHARED="aarch64-linux-gnu-gcc -shared" SETUPTOOLS_EXT_SUFFIX=.so \
	CPPFLAGS=-I$(ARM)/include/python$(PYTHON_VERSION)

# $(call compile,KIND,COMMAND,VARIABLES) runs setup.py. A warning or performance hint from Cython
# fails it, and takes the C files with it, so that the next build says the same.
define compile
	@mkdir -p build/$(1)
	DOC2STRUCT_BUILD=$(1) $(3) $(BIN)/python setup.py -q $(2) 2> build/$(1)/log \
		|| { cat build/$(1)/log; false; }
	@if grep -E '^(warning|performance hint): \S+\.p(yx|xd):' build/$(1)/log | grep -v boundscheck; \
		then rm -r build/$(1)/c; false; fi
endef
# A copy of the package in build/KIND/lib, and the settings that put it first on the path.
build_copy = $(call compile,$(1),build --build-lib build/$(1)/lib,$(2))
use_copy = PYTHONSAFEPATH=1 PYTHONPATH=$(CURDIR)/build/$(1)/lib
corpus = $(or $(CORPUS),$(error Set CORPUS to the corpus folder; see scripts/eval/README.md))

.PHONY: bench build check-install clean demo eval floors fuzz lint neon sanitize scalar
.PHONY: test test-all build/digests

demo: $(VENV)/.compile build
	$(BIN)/doc2struct parse examples/ --rules SEC --out shards/

build: $(VENV)/.built

test: $(VENV)/.test build
	$(BIN)/pytest -q $(TESTS)

test-all: $(VENV)/.dev build
	$(BIN)/pytest -q -m "" $(TESTS)

lint: $(VENV)/.dev build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $$(find doc2struct -name '*.pyx' -o -name '*.pxd')
	$(BIN)/mypy
	$(BIN)/stubtest --concise --mypy-config-file pyproject.toml \
		--allowlist scripts/stubtest_allowlist.txt doc2struct._fast

sanitize: $(VENV)/.test
	$(call build_copy,sanitize)
	$(call use_copy,sanitize) $(ASAN) \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
	$(BIN)/pytest -q --capture=sys -m "not (memory or $(NEEDS_MORE))" $(TESTS)

fuzz: $(VENV)/.test $(VENV)/.fuzz
	$(call build_copy,fuzz,CC=clang)
	set -e; for target in $(FUZZ_TARGETS); do \
		$(call use_copy,fuzz) $(ASAN) \
		LD_PRELOAD=$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so \
		$(BIN)/python scripts/fuzz.py $$target -max_total_time=$(FUZZ_SECONDS); \
	done

neon: build/digests $(ARM)/.ready
	$(call build_copy,neon,$(CROSS))
	$(call use_copy,neon) qemu-aarch64 -L /usr/aarch64-linux-gnu $(ARM)/bin/python $(DIGEST) \
		> build/neon/digests
	diff build/digests build/neon/digests && wc -l build/neon/digests

scalar: build/digests
	$(call build_copy,scalar)
	$(call use_copy,scalar) $(BIN)/python $(DIGEST) > build/scalar/digests
	diff build/digests build/scalar/digests && wc -l build/scalar/digests

eval: $(VENV)/.eval build
	$(BIN)/python scripts/eval/score_sec.py $(corpus)
	$(BIN)/python scripts/eval/score_pdf.py $(corpus)

floors: $(VENV)/.eval build
	$(BIN)/python scripts/eval/check_floors.py $(corpus)

bench: $(VENV)/.eval build
	$(BIN)/python scripts/eval/speed.py $(corpus) --check

check-install: $(VENV)/.dev
	scripts/check_install.sh

clean:
	rm -rf build dist $(VENV)
	find doc2struct -name '*.so' -delete

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# Each of these files says that the package is installed with the extra of that name.
$(VENV)/.compile: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --no-compile -e '.[compile]'
	touch $@ $(VENV)/.built

# By its name, pip finds the package installed, and does not compile it again.
$(addprefix $(VENV)/.,dev eval fuzz test): $(VENV)/.%: $(VENV)/.compile
	$(BIN)/pip install -q --no-compile 'doc2struct[$*]'
	touch $@

$(VENV)/.built: $(NATIVE) | $(VENV)/.compile
	$(call compile,release,build_ext --inplace)
	touch $@

build/digests: $(VENV)/.compile build
	$(BIN)/python $(DIGEST) > $@

# An aarch64 Python, with the same versions of the dependencies as this one has.
$(ARM)/.ready: pyproject.toml | $(VENV)/.compile
	micromamba create -qy -p $(ARM) -c conda-forge --platform linux-aarch64 python=$(PYTHON_VERSION)
	$(BIN)/pip list --format=freeze --exclude-editable > $(ARM)/versions
	$(BIN)/python -c 'from importlib.metadata import requires; print(*requires("doc2struct"), sep="\n")' \
		| grep -v 'extra ==' > $(ARM)/requirements
	$(BIN)/pip install -q --upgrade -r $(ARM)/requirements -c $(ARM)/versions --only-binary :all: \
		--platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
		--target $(ARM)/lib/python$(PYTHON_VERSION)/site-packages
	touch $@
