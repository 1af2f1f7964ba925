import { expect } from 'vitest';
import { testWith } from '../../testing/tools.js';
import { expectVerdicts } from './testing/verdicts.js';

const source = `import java.io.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.stream.*;
public class Main {
    static void say(Object text) { System.out.println(text); }
    static void seeded() { Random dice = new Random(42); say(dice.nextInt(6) + " " + dice.nextInt(6) + " " + dice.nextInt(6)); }
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "seeded": seeded(); break;
            case "clock seed": new Random(System.nanoTime()); say(new Random(System.currentTimeMillis()).nextInt(1000)); break;
            case "streams":
                say(new Random().ints(2, 0, 6).boxed().collect(Collectors.toList()));
                say((int) (DoubleStream.generate(new Random()::nextDouble).findFirst().getAsDouble() * 6));
                say((int) (DoubleStream.generate(Math::random).findFirst().getAsDouble() * 6));
                break;
            case "now":
                say(LocalDateTime.now() + " " + LocalDate.now(ZoneId.of("UTC")) + " " + Instant.now(Clock.systemUTC()));
                say(new Date() + " " + Calendar.getInstance().get(Calendar.YEAR) + " " + new GregorianCalendar().get(Calendar.MONTH));
                Thread.sleep(60_000);
                say(System.currentTimeMillis() + " " + LocalTime.now());
                break;
            case "console":
                Console console = System.console();
                console.printf("%s %d%n", console.readLine("Name: "), console.readPassword("Word: ").length);
                break;
            default:
                say(Files.readString(Path.of("Data\\\\Words.TXT")));
        }
    }
}`;

testWith('javac')('seeds, streams, clocks, the console and Windows names reach a program', async () => {
  const dice = (...pick: number[]): object[] => [{ from: '0..5', pick }];
  const cases = await expectVerdicts({ 'Main.java': source, 'data/words.txt': 'pear' }, [
    [{ args: ['seeded'], transcript: 'other\n' }, /^failed/],
    [{ args: ['seeded'], transcript: '2 3 0\n' }],
    [{ args: ['seeded'], draws: dice(5, 1, 4), transcript: '5 1 4\n' }],
    [{ args: ['streams'], draws: dice(5, 1, 4, 2), transcript: '[5, 1]\n4\n2\n' }],
    [
      {
        args: ['now'],
        now: '2031-03-04T12:00:00',
        transcript:
          '2031-03-04T12:00 2031-03-04 2031-03-04T12:00:00Z\nTue Mar 04 12:00:00 UTC 2031 2031 2\n1930392060000 12:01\n',
      },
    ],
    [{ args: ['console'], transcript: 'Name: <<Zoë>>\nWord: <<abc>>\nZoë 3\n' }],
    [{ args: ['windows'], transcript: 'pear\n' }],
    [{ args: ['clock seed'], transcript: '985\n' }],
  ]);
  expect(cases[0]?.location?.line).toBeOneOf([7, 8]);
});

const waking = `import java.util.concurrent.*;
public class Main {
    static volatile int handled;
    static Thread started(Callable<?> waits) {
        Thread thread = new Thread(() -> { try { waits.call(); } catch (InterruptedException error) { handled++; } catch (Exception error) {} });
        thread.start();
        return thread;
    }
    public static void main(String[] args) throws Exception {
        int late = 0;
        for (int round = 1; round <= 40; round++) {
            BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
            Thread other = started(args[0].equals("queue") ? () -> handled += queue.take() : () -> { Thread.sleep(600_000); return 0; });
            Thread.sleep(10_000);
            if (args[0].equals("queue")) queue.put(1);
            else other.interrupt();
            if (args[0].equals("join")) other.join();
            else Thread.sleep(10_000);
            if (handled != round) late++;
            other.join();
            handled = round;
        }
        System.out.println(late + " late");
    }
}`;

testWith('javac')('time does not jump past a thread that has been woken and has yet to run', async () => {
  await expectVerdicts(
    { 'Main.java': waking },
    ['join', 'sleep', 'queue'].map((way) => [{ args: [way], transcript: '0 late\n' }]),
  );
});
