/* Stands in for the part of Windows's header that console programs use. Colours and the cursor have no effect. */
#pragma once
#pragma GCC system_header
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef void *HANDLE;
typedef struct { short X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define CP_UTF8 65001
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define FOREGROUND_BLUE 0x1
#define FOREGROUND_GREEN 0x2
#define FOREGROUND_RED 0x4
#define FOREGROUND_INTENSITY 0x8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

#ifdef __cplusplus
extern "C"
#endif
int stepgrade_sleep(unsigned) __asm__("usleep");

static __inline__ void Sleep(DWORD milliseconds) { stepgrade_sleep(milliseconds * 1000); }
static __inline__ BOOL Beep(DWORD pitch, DWORD milliseconds) { return Sleep(milliseconds), 1; }
static __inline__ HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static __inline__ BOOL SetConsoleCP(UINT page) { return 1; }
static __inline__ BOOL SetConsoleOutputCP(UINT page) { return 1; }
static __inline__ BOOL SetConsoleTitle(const char *title) { return 1; }
static __inline__ BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) { return 1; }
static __inline__ BOOL SetConsoleCursorPosition(HANDLE console, COORD position) { return 1; }
static __inline__ BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *cursor) { return 1; }
