// One bash for all the commands of a page, so that variables and servers last from one to the next.

import assert from "node:assert/strict";
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** Reads a command and its input, and ends its output with its status. NUL separates them all. */
const LOOP = String.raw`
  exec 2>&1
  last_status=0
  while IFS= read -r -d '' next_command && IFS= read -r -d '' next_input; do
    (exit "$last_status") # So that an example can show "echo $?".
    eval "$next_command" <<<"$next_input"
    last_status=$?
    printf '\0%d\0' "$last_status"
  done`;

export interface Outcome {
  output: string;
  status: number;
}

export class Shell {
  private readonly bash: ChildProcessWithoutNullStreams;
  private readonly chunks: AsyncIterator<string>;
  private unread = "";

  constructor(cwd: string, env: NodeJS.ProcessEnv) {
    // In a process group of its own, so that `close` also ends the servers that it started.
    this.bash = spawn("bash", ["--norc", "-c", LOOP], { cwd, env, detached: true });
    this.chunks = this.bash.stdout.setEncoding("utf8")[Symbol.asyncIterator]();
  }

  async run(command: string, input: string): Promise<Outcome> {
    this.bash.stdin.write(`${command}\0${input}\0`);
    return { output: await this.nextField(), status: Number(await this.nextField()) };
  }

  close(): void {
    const { pid, exitCode } = this.bash;
    if (pid && exitCode === null) process.kill(-pid, "SIGKILL");
  }

  private async nextField(): Promise<string> {
    while (!this.unread.includes("\0")) {
      const chunk = await this.chunks.next();
      assert.ok(!chunk.done, `The shell ended, after printing:\n${this.unread}`);
      this.unread += chunk.value;
    }
    const end = this.unread.indexOf("\0");
    const field = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    return field;
  }
}
