/*
 * Fails to compile, with an error that names the folder of the archive for this compiler. Each
 * archive holds every core of its architecture, and bregman.h chooses among them.
 */
#if defined(__arm__) || defined(__ARM_32BIT_STATE)
#error bregman_folder_arm
#elif defined(__riscv)
#error bregman_folder_riscv
#elif defined(__aarch64__)
#error bregman_folder_aarch64
#else
#error bregman_folder_none
#endif
