// SPDX-License-Identifier: GPL-2.0
/* Runs the user's command, with the limits, signals and files that it would have without us. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

/* Under -p, each event of each thread is an open file. */
#define MOST_FILES	(1 << 20)

static struct rlimit given_file_limit;
static off_t input_start;
static bool has_run;

void command_set_up(void)
{
	struct rlimit raised = { MOST_FILES, MOST_FILES };

	input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
	getrlimit(RLIMIT_NOFILE, &given_file_limit);
	/* Only root may go beyond the hard limit. */
	if (setrlimit(RLIMIT_NOFILE, &raised)) {
		raised = (struct rlimit){ given_file_limit.rlim_max, given_file_limit.rlim_max };
		setrlimit(RLIMIT_NOFILE, &raised);
	}
}

static void become_command(char **words, int go, int failure)
{
	char byte;
	int error;

	if (read(go, &byte, 1) != 1)
		_exit(EXIT_TROUBLE);
	setrlimit(RLIMIT_NOFILE, &given_file_limit);
	signals_restore();
	execvp(words[0], words);
	error = errno;
	_exit(write(failure, &error, sizeof(error)) < 0 ? EXIT_TROUBLE : EXIT_CANNOT_RUN);
}

void command_prepare(struct command *command, char **words)
{
	int go[2], failure[2];

	/* If standard input is a file, rewind it, so that every run reads the same input. */
	if (has_run && input_start >= 0)
		lseek(STDIN_FILENO, input_start, SEEK_SET);
	has_run = true;

	if (pipe2(go, O_CLOEXEC) || pipe2(failure, O_CLOEXEC))
		err(EXIT_TROUBLE, "cannot make a pipe");
	*command = (struct command){ words, fork(), go[1], failure[0] };
	if (command->pid < 0)
		err(EXIT_TROUBLE, "cannot start a process");
	if (!command->pid) {
		close(go[1]);
		become_command(words, go[0], failure[1]);
	}
	close(go[0]);
	close(failure[1]);
}

void command_start(struct command *command)
{
	int error;

	signals_pass_to(command->pid);
	if (write(command->go, "", 1) != 1)
		err(EXIT_TROUBLE, "cannot start %s", command->words[0]);
	close(command->go);

	if (read(command->failure, &error, sizeof(error)) == sizeof(error)) {
		if (error == ENOENT || error == ENOTDIR)
			errx(EXIT_NOT_FOUND, "%s: command not found", command->words[0]);
		errx(EXIT_CANNOT_RUN, "%s: %s", command->words[0], strerror(error));
	}
	close(command->failure);
}

void command_cancel(struct command *command)
{
	close(command->go);
	close(command->failure);
	waitpid(command->pid, NULL, 0);
}

bool command_has_ended(struct command *command, struct ending *ending)
{
	struct rusage usage;
	struct timeval cpu;
	int raw;

	if (wait4(command->pid, &raw, WNOHANG, &usage) != command->pid)
		return false;
	timeradd(&usage.ru_utime, &usage.ru_stime, &cpu);
	command->cpu_ns = cpu.tv_sec * NSEC_PER_SEC + cpu.tv_usec * 1000ULL;
	signals_pass_to(0);
	ending->signal = WIFSIGNALED(raw) ? WTERMSIG(raw) : 0;
	ending->status = ending->signal ? EXIT_SIGNAL + ending->signal : WEXITSTATUS(raw);
	return true;
}
