import { Command, Option } from 'commander';
import { dialects, type Dialect } from '#dialects';
import { checkUrlsIn, type Finding, type UrlReport } from '#importer';
import { example } from './options.js';

/** A log holds what strangers sent, which must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, '?').slice(0, 200);

function listed(title: string, findings: Map<string, Finding>, hasExamples: boolean): string[] {
  const commonestFirst = [...findings].sort(([, a], [, b]) => b.count - a.count);
  const lines = commonestFirst.flatMap(([name, { count, example: url }]) => [
    `${String(count).padStart(7)}  ${printable(name)}`,
    ...(hasExamples ? [`         ${printable(url)}`] : []),
  ]);
  return lines.length > 0 ? ['', title, ...lines] : [];
}

function linesOf({ counts, others, refused, needs }: UrlReport): string[] {
  return [
    ...Array.from(
      counts,
      ([dialect, { working, refused: failing }]) => `${dialect}: ${working} of ${working + failing} URLs will work.`,
    ),
    ...(others > 0 ? [`Left out, as they are of no dialect: ${others}. --dialect checks them too.`] : []),
    ...listed('These will be refused with a 400 or a 403:', refused, true),
    ...listed('These have to be set up first:', needs, false),
  ];
}

export function checkUrlsCommand(): Command {
  return new Command('check-urls')
    .description("Tell which of a site's Cloudinary, imgix or imgproxy URLs will work here. It makes no request")
    .argument('<file>', 'a list of URLs, a page, a sitemap or an access log, which may be gzipped')
    .addOption(new Option('--dialect <name>', 'read every URL as this, whatever its form').choices(dialects))
    .addHelpText('after', example('safelight check-urls access.log'))
    .action(async (file: string, { dialect }: { dialect?: Dialect }) => {
      const report = await checkUrlsIn(file, dialect);
      if (report.counts.size === 0)
        throw new Error(
          `${file} has no URL of Cloudinary, imgix or imgproxy${report.others > 0 ? '. --dialect checks its other URLs' : ''}`,
        );
      console.log(linesOf(report).join('\n'));
      process.exitCode = report.refused.size > 0 ? 1 : 0;
    });
}
