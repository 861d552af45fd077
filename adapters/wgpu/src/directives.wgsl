// Vulkan lets a shader sample under any branch.
diagnostic(off, derivative_uniformity);
// naga writes a `return` after a `discard` or an endless loop.
diagnostic(off, chromium.unreachable_code);
