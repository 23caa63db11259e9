// SPDX-License-Identifier: GPL-2.0
/* What self-profiling programs use: a new period, a sample limit, SIGIO and poll(). */
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/wait.h>

#include "lib/test.h"

#define SIGNAL	QUIET_SIGNAL

static sig_atomic_t signals[POLL_HUP + 1];

TEST_F(pulsed, a_new_period_starts_afresh)
{
	struct sampler sampler = open_sampler(by_period(SIGNAL, 1000), SELF);

	for (uint64_t period = 100; period <= 200; period += 100) {
		bool while_disabled = period == 200;

		pulse(SIGNAL, 70);
		if (while_disabled)
			command(sampler.fd, PERF_EVENT_IOC_DISABLE, 0);
		command(sampler.fd, PERF_EVENT_IOC_PERIOD, (unsigned long)&period);
		command(sampler.fd, PERF_EVENT_IOC_ENABLE, 0);
		pulse(SIGNAL, period - 1);
		EXPECT_EQ(0, drain(&sampler).samples);
		pulse(SIGNAL, 1);
		pulse(SIGNAL, period);
		EXPECT_EQ(2, drain(&sampler).samples);
	}
	EXPECT_EQ(2 * 70 + 200 + 400, count(sampler.fd));
}

TEST(a_new_frequency)
{
	struct sampler sampler = open_sampler(by_frequency(SIG_cpu_cycles, 500), SELF);
	uint64_t frequency = 2000, from = 0;
	struct sample sample;
	int samples = 0;

	spin_for(20 * MS);
	command(sampler.fd, PERF_EVENT_IOC_PERIOD, (unsigned long)&frequency);
	spin_for(200 * MS);
	/* Go by the timestamps, because reading the buffer is sampled too, and can take long. */
	while (next_sample(&sampler, &sample)) {
		from = from ?: sample.time + 70 * MS;
		samples += sample.time >= from && sample.time < from + 100 * MS;
	}
	EXPECT_WITHIN(samples, 200, 15);
}

TEST(a_new_frequency_reaches_the_child_of_a_sleeper)
{
	struct perf_event_attr attr = by_frequency(SIG_cpu_cycles, 2000);
	uint64_t frequency = 500;
	struct sampler sampler;
	pid_t sleeper = must_fork();

	if (!sleeper) {
		raise(SIGSTOP);
		if (!must_fork()) {
			kill(getppid(), SIGSTOP);
			spin_for(300 * MS);
		}
		_exit(wait(NULL) < 0);
	}
	waitpid(sleeper, NULL, WUNTRACED);
	attr.inherit = 1;
	sampler = open_sampler(attr, sleeper);
	kill(sleeper, SIGCONT);
	waitpid(sleeper, NULL, WUNTRACED);

	command(sampler.fd, PERF_EVENT_IOC_PERIOD, (unsigned long)&frequency);
	drain(&sampler);
	usleep(200000);
	EXPECT_WITHIN(drain(&sampler).samples, 100, 25);
	kill(sleeper, SIGCONT);
	wait_for(sleeper);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
	__atomic_store_n(&signals[info->si_code], signals[info->si_code] + 1, __ATOMIC_RELAXED);
}

static int signals_with(int code)
{
	return __atomic_load_n(&signals[code], __ATOMIC_RELAXED);
}

/* Real-time signals are queued, whereas only one SIGIO can be pending. */
static void ask_for_signals(int fd, int number)
{
	struct sigaction action = { .sa_sigaction = on_signal, .sa_flags = SA_SIGINFO };

	sigaction(number, &action, NULL);
	fcntl(fd, F_SETOWN, getpid());
	fcntl(fd, F_SETSIG, number);
	fcntl(fd, F_SETFL, O_ASYNC);
}

/* Each signal must come at once, and not at the next tick. */
TEST_F(pulsed, a_signal_for_each_sample)
{
	int fd = must_open(by_period(SIGNAL, 10), SELF, ALONE);

	ask_for_signals(fd, SIGIO);
	for (int i = 1; i <= 20; i++) {
		pulse(SIGNAL, 10);
		ASSERT_EQ(i, signals_with(POLL_IN));
	}
}

TEST_F(pulsed, refresh_limits_the_samples)
{
	struct perf_event_attr attr = by_period(SIGNAL, 10);
	struct sampler sampler;

	attr.disabled = 1;
	sampler = open_sampler(attr, SELF);
	ask_for_signals(sampler.fd, SIGIO);
	for (int round = 1; round <= 3; round++) {
		command(sampler.fd, PERF_EVENT_IOC_REFRESH, 3);
		for (int i = 0; i < 8; i++)
			pulse(SIGNAL, 10);
		EXPECT_EQ(3, drain(&sampler).samples);
		EXPECT_EQ(2 * round, signals_with(POLL_IN));
		EXPECT_EQ(round, signals_with(POLL_HUP));
		EXPECT_EQ(30 * round, count(sampler.fd));
	}
}

TEST(refresh_on_real_work)
{
	struct perf_event_attr attr = by_period(or_cycles(SIG_inst_retired), 10000);
	struct sampler sampler;

	attr.disabled = 1;
	sampler = open_sampler(attr, SELF);
	ask_for_signals(sampler.fd, SIGRTMIN);
	command(sampler.fd, PERF_EVENT_IOC_REFRESH, 5);
	spin(20 * MS);
	EXPECT_EQ(5, drain(&sampler).samples);
	EXPECT_EQ(1, signals_with(POLL_HUP));
}

/* The client opens each event afresh on a child, and only then asks for the signal. */
TEST(a_signal_for_another_process_waits_for_the_whole_period)
{
	struct perf_event_attr attr = by_period(or_cycles(SIG_inst_retired), 4 * MS);
	pid_t child = must_fork();
	sigset_t wanted;

	while (!child)
		spin(MS);
	/* Without real-time priority here, the child would run on after the signal. */
	run_alone();
	sigemptyset(&wanted);
	sigaddset(&wanted, SIGRTMIN);
	sigprocmask(SIG_BLOCK, &wanted, NULL);
	for (int round = 0; round < 18; round++) {
		int fd;

		attr.disabled = round % 3 == 0;
		fd = must_open(attr, child, ALONE);
		ask_for_signals(fd, SIGRTMIN);
		if (round % 3 != 2)
			command(fd, PERF_EVENT_IOC_REFRESH, 1);
		sigwaitinfo(&wanted, NULL);
		EXPECT_GE(count(fd), attr.sample_period);
		/* A timer checks once in each eighth of the period. */
		EXPECT_LT(count(fd), attr.sample_period * (samples_by_interrupt() ? 1.1 : 1.35));
		close(fd);
	}
	kill(child, SIGKILL);
	wait_for(child);
}

/* A tick may follow one of the marks by chance, but not all three. */
TEST(poll_wakes_at_the_mark)
{
	struct perf_event_attr attr = by_period(or_cycles(SIG_inst_retired), 2 * MS);
	pid_t child = must_fork();

	while (!child)
		spin(MS);
	/* At normal priority, the child would finish its time slice after we are woken. */
	ASSERT_EQ(0, sched_setscheduler(child, SCHED_IDLE, &(struct sched_param){}));
	for (attr.wakeup_events = 5; attr.wakeup_events <= 7; attr.wakeup_events++) {
		struct sampler sampler = open_sampler(attr, child);
		struct pollfd wanted = { .fd = sampler.fd, .events = POLLIN };

		EXPECT_EQ(0, poll(&wanted, 1, 0));
		EXPECT_EQ(1, poll(&wanted, 1, 5000));
		EXPECT_EQ(attr.wakeup_events, finish(&sampler).samples);
		close_sampler(&sampler);
	}
	kill(child, SIGKILL);
	wait_for(child);
}

TEST_HARNESS_MAIN
