/* Every emulated Cortex-M. The command line defines __boot, and four symbols named as picolibc's are. */
MEMORY
{
    flash (rx) : ORIGIN = __flash, LENGTH = __flash_size
    ram (rw) : ORIGIN = __ram, LENGTH = __ram_size
}

ENTRY(reset)

SECTIONS
{
    .vectors __boot : {
        LONG(ORIGIN(ram) + LENGTH(ram)) /* the initial stack pointer */
        KEEP(*(.vectors))
    }

    /* After room for the vectors, where the core boots from flash. */
    .text ORIGIN(flash) + 0x100 : {
        *(.text .text.* .rodata .rodata.* .ARM.extab*)
    } > flash

    cases : { KEEP(*(cases)) } > flash /* the list of tests/c/calls */

    .ARM.exidx : {
        __exidx_start = .;
        *(.ARM.exidx*)
        __exidx_end = .;
    } > flash

    .data : ALIGN(8) {
        data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        data_end = .;
    } > ram AT > flash
    data_load = LOADADDR(.data);

    .bss : {
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        bss_end = .;
    } > ram

    end = .; /* where newlib's heap starts */

    /DISCARD/ : { *(.init_array* .fini_array*) }
}
