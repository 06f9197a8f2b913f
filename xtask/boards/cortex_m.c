/* Start-up code for every emulated Cortex-M. */
#include "board.h"

#define CPACR (*(volatile uint32_t *)0xE000ED88)
#define FPU_FULL_ACCESS (0xFu << 20)
#define APPLICATION_EXIT 0x20026

/* From cortex_m.ld. */
extern uint32_t data_load[], data_start[], data_end[], bss_end[];

void semihost(uint32_t operation, const void *argument)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

static void stop(int status)
{
    uint32_t report[2] = {APPLICATION_EXIT, 0};
    report[1] = (uint32_t)status;
    semihost(SYS_EXIT_EXTENDED, report);
}

static void fault(void)
{
    semihost(SYS_WRITE0, "the core faulted\n");
    stop(1);
}

void reset(void)
{
    const uint32_t *from = data_load;
    volatile uint32_t *to = data_start;
#ifdef __ARM_FP
    CPACR |= FPU_FULL_ACCESS;
    __asm__ volatile("dsb\n\tisb" : : : "memory");
#endif
    while (to < data_end) *to++ = *from++;
    while (to < bss_end) *to++ = 0;
    stop(run_main());
}

/* Reset, NMI and HardFault, to which every other fault escalates. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset, fault,
                                                                                   fault};
