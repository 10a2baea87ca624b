// What Tabwarden asks of AppKit. Call these on the main thread.

#include <stdint.h>

// Makes this a menu bar app, and passes the system's requests to tabwardenReopen and tabwardenTerminate, with the handle.
void tabwardenHandleRequests(uintptr_t handle);

// Lets an NSWindow show in every Space, also in that of another app's full-screen window.
void tabwardenJoinAllSpaces(void *window);
