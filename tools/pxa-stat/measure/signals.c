// SPDX-License-Identifier: GPL-2.0
/*
 * Signal handling. Signals are blocked and read from a signalfd. No handler is installed, so the
 * command inherits the dispositions that we were started with.
 */
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "measure.h"

/* Once we are asked to stop, give up on an output that stays full for this long. */
#define TIMEOUT_MS	1000

static const int stopping_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

static sigset_t given_mask;
static struct sigaction given_sigchld;
static int queue = -1, stop_signal;
static pid_t child;

static bool is_ignored(int number)
{
	struct sigaction action;

	return !sigaction(number, NULL, &action) && action.sa_handler == SIG_IGN;
}

int signals_hold(bool has_command)
{
	struct sigaction keep_children = { .sa_handler = SIG_DFL };
	sigset_t set;

	sigemptyset(&set);
	for (int i = 0; i < ARRAY_SIZE(stopping_signals); i++) {
		int number = stopping_signals[i];

		/*
		 * A script starts a background job with SIGINT ignored. Accept it anyway if there
		 * is no command, because it is the usual way to end the measurement.
		 */
		if (!is_ignored(number) || (number == SIGINT && !has_command))
			sigaddset(&set, number);
	}
	sigaddset(&set, SIGCHLD);
	queue = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
	if (queue < 0)
		err(EXIT_TROUBLE, "signalfd");

	/* Block these two, so that a failed write returns an error and does not kill us. */
	sigaddset(&set, SIGPIPE);
	sigaddset(&set, SIGXFSZ);
	sigprocmask(SIG_BLOCK, &set, &given_mask);
	/* With SIGCHLD ignored, the command's status would be lost. */
	sigaction(SIGCHLD, &keep_children, &given_sigchld);
	return queue;
}

void signals_restore(void)
{
	sigaction(SIGCHLD, &given_sigchld, NULL);
	sigprocmask(SIG_SETMASK, &given_mask, NULL);
}

/*
 * Whether the child has had this signal too, or sent it. A terminal signals the whole process
 * group, and many programs take a second Ctrl-C as an order to skip their clean-up.
 */
static bool child_has_seen(const struct signalfd_siginfo *info)
{
	if (info->ssi_code == SI_KERNEL)
		return info->ssi_signo != SIGHUP;
	return (pid_t)info->ssi_pid == child;
}

void signals_pass_to(pid_t pid)
{
	child = pid;
}

int signals_take(void)
{
	struct signalfd_siginfo info;

	while (read(queue, &info, sizeof(info)) > 0) {
		if (info.ssi_signo == SIGCHLD)
			continue;
		stop_signal = info.ssi_signo;
		if (child && !child_has_seen(&info))
			kill(child, stop_signal);
	}
	return stop_signal;
}

bool signals_wait_to_write(int fd)
{
	struct pollfd pollfds[] = { { fd, POLLOUT }, { queue, POLLIN } };

	while (!pollfds[0].revents)
		if (!poll(pollfds, ARRAY_SIZE(pollfds), signals_take() ? TIMEOUT_MS : -1))
			return false;
	return true;
}
