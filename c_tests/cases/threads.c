// Calls from several threads at once, none of which initialised the library.
#include <pthread.h>
#include <string.h>

#include "cases.h"

typedef struct {
  const Problem *problem;
  int gamma; // a wrong index of this thread's own
  Complex *in, *from_resident, *from_arrays;
} Task;

static void *run_task(void *data) {
  Task *task = data;
  const Problem *p = task->problem;
  QudaInvertParam param = p->param;
  for (int repeat = 0; repeat < 20; repeat++) {
    QudaSpinorField *field = new_spinor(p, EVEN);
    CHECK(ApplyGamma(field, field, task->gamma) == QUDA_ERROR);
    OK(uploadSpinorCuda(field, 0, task->in, NULL));
    OK(cloverDslashCuda(field, p->gauge, p->clover, field, QUDA_ODD_PARITY, 0, NULL, 0, NULL));
    dslashQuda(task->from_arrays, task->in, &param, QUDA_ODD_PARITY);
    OK(downloadSpinorCuda(task->from_resident, field, 0, NULL));
    OK(destroySpinorCuda(field));
    CHECK(strchr(lastErrorCuda(), '0' + task->gamma));
  }
  return NULL;
}

void test_threads(Kind kind) {
  const Problem *p = load_problem(rough_model(kind), QUDA_DOUBLE_PRECISION);
  const Shape shape = p->model.shape;
  pthread_t threads[4];
  Task tasks[COUNT(threads)];
  for (int i = 0; i < COUNT(tasks); i++)
    tasks[i] = (Task){p, 6 + i, to_array(random_field(shape), EVEN), unset_array(shape, ODD), unset_array(shape, ODD)};
  for (int i = 0; i < COUNT(tasks); i++) CHECK(pthread_create(&threads[i], NULL, run_task, &tasks[i]) == 0);
  for (int i = 0; i < COUNT(tasks); i++) CHECK(pthread_join(threads[i], NULL) == 0);
  for (int i = 0; i < COUNT(tasks); i++) {
    const Field want = even_odd_hop(&p->model, from_array(shape, tasks[i].in, EVEN), false, true);
    CHECK_BELOW(distance(from_array(shape, tasks[i].from_resident, ODD), want), p->tolerance);
    CHECK_BELOW(distance(from_array(shape, tasks[i].from_arrays, ODD), want), p->tolerance);
  }
}
