/*
 * A BIOS that runs one static musl program, whose ELF file Bochs has put at FILE. It switches on long
 * mode and AVX-512, and answers the few system calls that a test makes, all in ring 0.
 */
#define AT(label) (0xf0000 + label - rom)
#define STACK 0x3ff000
#define FILE 0x4000000
#define HEAP 0x6000000
#define HEAP_END STACK + 0x100 /* the variable that holds it */
#define CONSOLE 0xe9

    .code16
rom:
    lgdtl %cs:descriptor_table - rom
    mov $0x40620, %eax; mov %eax, %cr4 /* PAE, SSE and XSAVE */
    mov $AT(pages), %eax; mov %eax, %cr3
    mov $0xc0000080, %ecx; rdmsr; or $0x101, %eax; wrmsr /* long mode and SYSCALL */
    mov $0x80000033, %eax; mov %eax, %cr0
    ljmpl $8, $AT(start)

    .code64
start:
    mov $16, %eax; mov %eax, %ss
    fninit
    xor %ecx, %ecx; xor %edx, %edx; mov $0xe7, %eax; xsetbv /* every vector register */
    mov $0xc0000082, %ecx; mov $AT(system_call), %eax; wrmsr
    mov $0xc0000081, %ecx; mov $8, %edx; wrmsr

    /* Bochs allocates memory as it is first touched, and loads the file as if that were in order. */
    mov $FILE, %esi
1:  mov (%rsi), %al; add $4096, %esi; cmp $HEAP, %esi; jb 1b

    /* Copy each segment to its address. The stack is zeros: no arguments and no environment. */
    mov FILE + 32, %rbx; movzwl FILE + 56, %edx
2:  mov FILE + 8(%rbx), %rsi; add $FILE, %rsi; mov FILE + 16(%rbx), %rdi; mov FILE + 32(%rbx), %rcx
    rep movsb
    add $56, %rbx; dec %edx; jnz 2b
    movq $HEAP, HEAP_END
    mov $STACK, %esp
    jmp *FILE + 24

system_call:
    lea -128(%rsp), %rsp; push %rcx; push %rdx; push %rsi; push %rdi
    cmp $20, %eax; je writev
    cmp $9, %eax; je mmap
    cmp $158, %eax; je arch_prctl
    cmp $231, %eax; je exit_group
    xor %eax, %eax
return:
    pop %rdi; pop %rsi; pop %rdx; pop %rcx; lea 128(%rsp), %rsp
    jmp *%rcx

writev:
    mov %rsi, %r11; mov %edx, %edi; xor %eax, %eax; mov $CONSOLE, %edx
1:  mov (%r11), %rsi; mov 8(%r11), %rcx; add %rcx, %rax; rep outsb
    add $16, %r11; dec %edi; jnz 1b
    jmp return

mmap:
    lea 4095(%rsi), %rax; and $-4096, %rax; xadd %rax, HEAP_END
    jmp return

arch_prctl:
    mov %esi, %eax; xor %edx, %edx; mov $0xc0000100, %ecx; wrmsr
    xor %eax, %eax; jmp return

exit_group:
    test %edi, %edi; jnz 1f
    mov $AT(success), %esi; mov $shutdown - success, %ecx; mov $CONSOLE, %edx; rep outsb
1:  mov $AT(shutdown), %esi; mov $8, %ecx; mov $0x8900, %edx; rep outsb

success: .ascii "<success>\n"
shutdown: .ascii "Shutdown"
descriptors: .quad 0, 0x00af9b000000ffff, 0x00cf93000000ffff
descriptor_table: .word 23; .long AT(descriptors)

    /* The first gigabyte at its own addresses, marked as accessed and dirty since this is ROM. */
    .org 0x1000
pages: .quad AT(pages) + 0x1023
    .org 0x2000
    .quad AT(pages) + 0x2023
    .org 0x3000
    .set page, 0
    .rept 512
    .quad page << 21 | 0xe3
    .set page, page + 1
    .endr

    .org 0xfff0
    .code16
    ljmp $0xf000, $0
    .org 0x10000
