import { Download } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { appendQuery } from "../api/request.ts";
import { type Filters, parseView, toQuery } from "./filters.ts";

const FORMATS = { jsonl: "JSON Lines", csv: "CSV" };

const getExportPath = (filters: Filters, format: string): string =>
  appendQuery("/v1/events/export", { ...toQuery(filters), format });

/** A filter may have changed since the last render, and a range that ends now has moved. */
function prepareDownload(event: MouseEvent<HTMLAnchorElement>, format: string): void {
  // A tap on a link does not move the focus in every browser, and a field applies its text on blur.
  event.currentTarget.focus();
  const invalidInput = document.querySelector<HTMLInputElement>("search input:invalid");
  if (invalidInput?.reportValidity() === false) event.preventDefault();
  event.currentTarget.href = getExportPath(parseView(location.search).filters, format);
}

export function ExportLinks({ filters }: { filters: Filters }): ReactNode {
  return Object.entries(FORMATS).map(([format, name]) => (
    <a
      key={format}
      className="button"
      aria-label={`Export as ${name}`}
      href={getExportPath(filters, format)}
      onClick={(event) => prepareDownload(event, format)}
      download
    >
      <Download />
      {name}
    </a>
  ));
}
