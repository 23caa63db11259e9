/* SPDX-License-Identifier: GPL-2.0 */
/* Another process with many threads that each do one brief job, as "perf -p" finds a server. */
#ifndef POOL_H
#define POOL_H

#include <semaphore.h>
#include <sys/types.h>

#define POOL_THREADS	800

struct pool {
	pid_t tids[1 + POOL_THREADS];	/* the main thread's comes first */
	sem_t ready, begin, go, done, finished;
	void (*job)(void);
	void (*between)(void);
};

/* Returns once all threads wait. The main one will call @between after each job. */
struct pool *start_pool(void (*job)(void), void (*between)(void));
void run_pool(struct pool *pool);
void end_pool(struct pool *pool);

#endif
