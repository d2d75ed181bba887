// Rust's standard library takes random bytes from ProcessPrng in bcryptprimitives.dll, which every
// Windows since 10 has and Wine 8 lacks. This stands in for it.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
  return RtlGenRandom(bytes, (ULONG)length);
}
