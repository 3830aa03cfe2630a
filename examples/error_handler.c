// Goes on after a mistake, where QUDA would exit.
#include <quda.h>

static void note(const char *message, void *failed) {
  fprintf(stderr, "%s\n", message);
  *(int *)failed = 1;
}

int main(void) {
  int failed = 0;
  double plaquette[3];
#ifdef QUDA_RS /* defined by this library's quda.h */
  setErrorHandlerQuda(note, &failed);
#endif
  initQuda(-1);
  plaqQuda(plaquette); /* no links are loaded */
  endQuda();
  return failed ? 0 : 1;
}
