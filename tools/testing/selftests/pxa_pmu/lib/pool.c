// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "pool.h"
#include "system.h"

static struct pool *pool;

static void *serve_once(void *tid)
{
	*(pid_t *)tid = gettid();
	sem_post(&pool->ready);
	sem_wait(&pool->go);
	pool->job();
	sem_post(&pool->done);
	pause();
	return NULL;
}

static void lead(void)
{
	pthread_attr_t small;
	pthread_t thread;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 32 << 10);
	for (int i = 1; i <= POOL_THREADS; i++)
		if (pthread_create(&thread, &small, serve_once, &pool->tids[i]))
			errx(1, "cannot start a thread");
	sem_post(&pool->ready);
	sem_wait(&pool->begin);
	for (int i = 0; i < POOL_THREADS; i++) {
		sem_post(&pool->go);
		sem_wait(&pool->done);
		pool->between();
	}
	sem_post(&pool->finished);
	pause();
}

struct pool *start_pool(void (*job)(void), void (*between)(void))
{
	pid_t leader;

	pool = mmap(NULL, sizeof(*pool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (pool == MAP_FAILED ||
	    setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 4 * POOL_THREADS, 4 * POOL_THREADS }))
		err(1, "starting a pool");
	*pool = (struct pool){ .job = job, .between = between };
	sem_init(&pool->ready, 1, 0);
	sem_init(&pool->begin, 1, 0);
	sem_init(&pool->finished, 1, 0);
	sem_init(&pool->go, 0, 0);
	sem_init(&pool->done, 0, 0);

	leader = must_fork();
	if (!leader)
		lead();
	pool->tids[0] = leader;
	for (int i = 0; i <= POOL_THREADS; i++)
		sem_wait(&pool->ready);
	return pool;
}

void run_pool(struct pool *pool)
{
	sem_post(&pool->begin);
	sem_wait(&pool->finished);
}

void end_pool(struct pool *pool)
{
	kill(pool->tids[0], SIGKILL);
	wait_for(pool->tids[0]);
	munmap(pool, sizeof(*pool));
}
