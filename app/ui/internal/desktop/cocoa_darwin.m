//go:build !ci

#import <Cocoa/Cocoa.h>

#include "_cgo_export.h"
#include "cocoa_darwin.h"

// TabwardenDelegate stands before GLFW's application delegate. It answers two messages, and forwards the others.
@interface TabwardenDelegate : NSObject <NSApplicationDelegate> {
@public
	id glfwDelegate;
	uintptr_t handle;
}
@end

@implementation TabwardenDelegate

// GLFW has no such method, so opening the running app would do nothing.
- (BOOL)applicationShouldHandleReopen:(NSApplication *)sender hasVisibleWindows:(BOOL)visible {
	tabwardenReopen(handle);
	return NO;
}

// GLFW always answers NSTerminateCancel, which calls off a logout or a restart.
- (NSApplicationTerminateReply)applicationShouldTerminate:(NSApplication *)sender {
	tabwardenTerminate(handle);
	return NSTerminateNow;
}

- (BOOL)respondsToSelector:(SEL)selector {
	return [super respondsToSelector:selector] || [glfwDelegate respondsToSelector:selector];
}

- (id)forwardingTargetForSelector:(SEL)selector {
	return glfwDelegate;
}

@end

void tabwardenHandleRequests(uintptr_t handle) {
	// It is never released, because NSApp does not keep its delegate alive.
	TabwardenDelegate *delegate = [[TabwardenDelegate alloc] init];
	delegate->glfwDelegate = [[NSApp delegate] retain];
	delegate->handle = handle;
	[NSApp setDelegate:delegate];

	// Only an app without a Dock icon may show a plain window over another app's full screen.
	// Info.plist asks for that too, but GLFW has undone it by now.
	[NSApp setActivationPolicy:NSApplicationActivationPolicyAccessory];
}

void tabwardenJoinAllSpaces(void *window) {
	NSWindow *native = (NSWindow *)window;
	[native setCollectionBehavior:NSWindowCollectionBehaviorCanJoinAllSpaces | NSWindowCollectionBehaviorFullScreenAuxiliary];
	[native setCanHide:NO]; // or it would stay unseen after Command-H
}
