CC = arm-none-eabi-gcc
CFLAGS = -mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard -O2
# Your start-up code and linker script go here.
LDFLAGS = --specs=nosys.specs

include ../../bregman.mk

monitor.elf: main.c watch.h
	$(CC) $(CFLAGS) $(BREGMAN_CFLAGS) $(LDFLAGS) main.c $(BREGMAN_LIBS) -o $@
