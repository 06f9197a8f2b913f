# For GNU Make. Add $(BREGMAN_CFLAGS) to the compiler's flags, and $(BREGMAN_LIBS) after your objects.
BREGMAN_DIR := $(dir $(lastword $(MAKEFILE_LIST)))
BREGMAN_CFLAGS = -I$(BREGMAN_DIR)include
BREGMAN_LIBS = $(or $(wildcard $(BREGMAN_DIR)lib/$(bregman_folder)/libbregman.a),$(error $(bregman_none)))

# Only Clang's target is taken from CFLAGS, whose other flags may write files.
bregman_cc = $(CC) $(filter --target=%,$(subst -target ,--target=,$(CFLAGS)))
bregman_errors = $(shell $(bregman_cc) -E $(BREGMAN_DIR)lib/architecture.h 2>&1)
bregman_folder = $(patsubst bregman_folder_%,%,$(firstword $(filter bregman_folder_%,$(bregman_errors))))
bregman_none = CC is $(CC). @NO_ARCHIVE@
