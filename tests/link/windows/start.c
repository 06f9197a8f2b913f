/* Starts a program for Microsoft's ABI on Windows' own msvcrt.dll, with no Visual Studio. */
int _fltused;
int main(void);
void exit(int status);

void mainCRTStartup(void) { exit(main()); }
