// jemalloc reads this as a program starts. By default it never gives address space back, so a list
// that grows large would reach a limit such as `ulimit -d` far sooner than its size says.
extern "C" {
const char* malloc_conf = "retain:false";
}
