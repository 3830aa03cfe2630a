# make [build]         the library and the quda command, in target/release
# make run             solve for a propagator; GAUGE=file takes the links from a file
# make check           all tests
# make bench           time the kernels
# make bench-c         time calls of dslash_quda.h and of MILC from C
# make headers         regenerate include/
# make install         into PREFIX
#
# MPI=1 adds halo exchange over the MPI of MPICC. PROFILE=dev builds faster.

PROFILE ?= release
PREFIX ?= /usr/local
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
MPICC ?= mpicc
MPIRUN ?= $(subst mpicc,mpirun,$(MPICC))
ifeq ($(origin FC),default)
FC := gfortran
endif
export CARGO_TARGET_DIR MPICC

WITH_MPI := $(filter 1,$(MPI))
CARGO_FLAGS := --locked --profile $(PROFILE) $(if $(WITH_MPI),--features mpi)
OUT := $(CARGO_TARGET_DIR)/$(PROFILE:dev=debug)
BIN := $(OUT)/programs

STRICT := -O2 -g -Wall -Wextra -Werror -Iinclude
C_FLAGS := -std=c11 $(STRICT) -pthread $(CFLAGS)
LINK := -L$(OUT) -lquda -lm -Wl,-rpath,'$$ORIGIN/..' $(LDFLAGS)
SUPPORT := $(wildcard c_tests/support/*.c)
CASES := $(wildcard c_tests/cases/*.c)

.PHONY: build run bench bench-c headers install check check-rust check-harness check-c check-fortran check-mpi check-asan

build:
	$(CARGO) build $(CARGO_FLAGS)
	@mkdir -p $(BIN)

headers:
	WRITE_HEADERS=1 $(CARGO) test $(CARGO_FLAGS) --test headers

$(BIN)/%: examples/%.c build
	$(CC) $(C_FLAGS) $< -o $@ $(LINK)

$(BIN)/%: examples/%.cpp build
	$(CXX) -std=c++11 $(STRICT) $< -o $@ $(LINK)

$(BIN)/quda.o: include/quda.f90 build
	$(FC) -std=f2018 $(STRICT) -J$(BIN) -c $< -o $@

$(BIN)/%: examples/%.f90 $(BIN)/quda.o
	$(FC) -std=f2018 $(STRICT) -I$(BIN) $^ -o $@ $(LINK)

$(BIN)/cpp_layer: c_tests/cpp_layer.cpp build
	$(CXX) -std=c++11 $(STRICT) $< -o $@ $(LINK)

$(BIN)/underscore: c_tests/underscore.F90 $(BIN)/quda.o
	$(FC) $(STRICT) -I$(BIN) $^ -o $@ $(LINK)

$(BIN)/harness: build
	$(CC) $(C_FLAGS) c_tests/harness.c c_tests/ranks/one.c $(CASES) $(SUPPORT) -o $@ $(LINK)

$(BIN)/timing: build
	$(CC) $(C_FLAGS) c_tests/timing.c c_tests/ranks/one.c $(SUPPORT) -o $@ $(LINK)

$(BIN)/mpi_harness: build
	$(MPICC) $(C_FLAGS) c_tests/harness.c c_tests/ranks/mpi.c $(CASES) $(SUPPORT) -o $@ $(LINK)

$(BIN)/mpi_scenarios: build
	$(MPICC) $(C_FLAGS) c_tests/mpi_scenarios.c c_tests/ranks/mpi.c $(SUPPORT) -o $@ $(LINK)

ifdef GAUGE
run: export GAUGE_FILE := $(value GAUGE)
run: build
	$(OUT)/quda pion -- "$$GAUGE_FILE"
else
run: $(BIN)/propagator
	$<
endif

bench: build
	$(OUT)/quda bench

bench-c: $(BIN)/timing
	$<

check: check-rust check-c check-fortran $(if $(WITH_MPI),check-mpi)

check-rust: build
	$(CARGO) test $(CARGO_FLAGS)

check-harness: $(BIN)/harness
	$<
	QUDA_SELF_EXCHANGE=yt $< halos
	QUDA_SELF_EXCHANGE=xyzt $<
	QUDA_VECTOR_BITS=128 $<
	QUDA_VECTOR_BITS=256 $<

check-c: check-harness $(addprefix $(BIN)/,cpp_layer minimal error_handler resident resident_cpp propagator timing)
	$(BIN)/cpp_layer
	$(BIN)/minimal
	$(BIN)/error_handler
	$(BIN)/resident
	$(BIN)/resident_cpp
	$(BIN)/propagator
	$(BIN)/timing 4 4 4 4

ifneq ($(shell command -v $(FC)),)
check-fortran: $(BIN)/solve $(BIN)/underscore
	$(BIN)/solve
	$(BIN)/underscore
else
check-fortran:
	@echo "skipping the Fortran tests: $(FC) was not found"
endif

check-mpi: $(BIN)/mpi_harness $(BIN)/mpi_scenarios
	c_tests/mpi.sh $(BIN) $(MPIRUN)

# The harness and the host kernels under AddressSanitizer. Such a library loads only into programs
# that have the sanitizer too, so it gets a folder of its own.
# Tracking scopes would keep the kernels' variables out of registers, and make them slow to compile.
check-asan:
	CXXFLAGS='-fsanitize=address -fno-sanitize-address-use-after-scope' $(MAKE) check-harness \
	  CFLAGS=-fsanitize=address QUDA_BACKEND=host CARGO_TARGET_DIR=$(CARGO_TARGET_DIR)/asan CARGO_FLAGS='$(CARGO_FLAGS) --lib'

install: export ROOT := $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
install: build
	install -D -m 755 -t "$$ROOT/bin" $(OUT)/quda
	install -D -m 755 -t "$$ROOT/lib" $(OUT)/libquda.so
	install -D -m 644 -t "$$ROOT/include" include/*
	install -D -m 644 -t "$$ROOT/lib/pkgconfig" packaging/quda.pc
	sed 's/@MPI@/$(if $(WITH_MPI),ON,OFF)/' packaging/QUDAConfig.cmake.in > $(OUT)/QUDAConfig.cmake
	install -D -m 644 -t "$$ROOT/lib/cmake/QUDA" $(OUT)/QUDAConfig.cmake packaging/QUDAConfigVersion.cmake
