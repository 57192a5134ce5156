// Walks the syntax tree of one statement. A node that it does not know is forbidden.
import type { SqlName, SqlStatement, SqlUsage } from "@checkrein/core/internal/sql";
import type {
  Node,
  RangeFunction,
  RangeVar,
  SelectStmt,
  TypeName,
  UpdateStmt,
  WithClause,
} from "libpg-query";
import { isSafeBuiltin, splitWords } from "./builtins.ts";

const MAX_STATEMENT_DEPTH = 64;

const STATEMENTS = new Map<string | undefined, SqlStatement>([
  ["SelectStmt", "select"],
  ["InsertStmt", "insert"],
  ["UpdateStmt", "update"],
  ["DeleteStmt", "delete"],
  ["CMD_INSERT", "insert"],
  ["CMD_UPDATE", "update"],
  ["CMD_DELETE", "delete"],
]);

/** These have no effect beyond that of their children. */
const INERT_NODES = splitWords(`
  A_ArrayExpr A_Const A_Indices A_Star BoolExpr BooleanTest CaseExpr CaseWhen CoalesceExpr CollateClause
  ColumnDef CommonTableExpr Float GroupingFunc GroupingSet IndexElem Integer JoinExpr JsonArgument JsonArrayAgg
  JsonArrayConstructor JsonArrayQueryConstructor JsonFuncExpr JsonIsPredicate JsonKeyValue JsonObjectAgg
  JsonObjectConstructor JsonParseExpr JsonScalarExpr JsonSerializeExpr JsonTable JsonTableColumn JsonValueExpr List
  MergeSupportFunc MergeWhenClause MinMaxExpr MultiAssignRef NamedArgExpr NullTest ParamRef RangeSubselect
  RangeTableFunc RangeTableFuncCol ResTarget ReturningOption RowExpr SetToDefault SQLValueFunction String TypeCast
  WindowDef XmlExpr XmlSerialize`);

/** The columns of built-in functions' results. No built-in function has one of these names. */
const RESULT_COLUMNS = splitWords("key value ordinality");

/** Without column names in the alias, the column of each of these has the alias's own name. */
const UNNAMED_COLUMN_FUNCTIONS = splitWords(`
  generate_series generate_subscripts json_object_keys jsonb_object_keys regexp_split_to_table string_to_table
  unnest`);

type NodeEntry = Node extends infer Each
  ? Each extends Node
    ? { [Type in keyof Each]: [type: Type, node: Each[Type]] }[keyof Each]
    : never
  : never;

/** The common table expressions that are visible, innermost first. A name is visible if its index is below `count`. */
interface CteScope {
  indexes: ReadonlyMap<string | undefined, number>;
  count: number;
  outer: CteScope | undefined;
}

export class UsageCollector {
  readonly #usages: SqlUsage[] = [];
  /** The known columns of the functions in FROM clauses, by alias. */
  readonly #functionColumns = new Map<string, ReadonlySet<string>>();
  readonly #columnReferences: SqlName[] = [];
  #depth = 0;

  collectUsages(statement: Node | undefined): SqlUsage[] {
    this.#visitValue(statement, undefined);
    // If `f` is a function in FROM, `f.nextval` calls `nextval(f)` unless it has such a column.
    for (const { schema: alias = "", name } of this.#columnReferences) {
      if (this.#functionColumns.get(alias)?.has(name) === false) this.#addField(name);
    }
    return this.#usages;
  }

  /** A node is wrapped as `{ Type: fields }`, except in a field that can have only one type. */
  #visitValue(value: unknown, outerScope: CteScope | undefined): void {
    if (typeof value !== "object" || value === null) return;
    const { withClause, intoClause, lockingClause, ...fields } = value as SelectStmt;
    const scope = withClause ? this.#visitWithClause(withClause, outerScope) : outerScope;
    if (intoClause) this.#forbid("SELECT INTO creates a table, which the policy does not allow.");
    if (lockingClause) this.#usages.push({ kind: "statement", statement: "update", construct: "a row lock" });
    for (const [key, child] of Object.entries(fields)) {
      if (/^[A-Z]/.test(key)) this.#visitNode([key, child] as NodeEntry, scope);
      else if (key === "typeName") this.#visitNode(["TypeName", child as TypeName], scope);
      else this.#visitValue(child, scope);
    }
  }

  /** Without RECURSIVE, a query sees only the earlier names, so its own name is a real table. */
  #visitWithClause({ ctes = [], recursive }: WithClause, outer: CteScope | undefined): CteScope {
    const indexes = new Map(
      ctes.map((cte, index) => ["CommonTableExpr" in cte ? cte.CommonTableExpr.ctename : undefined, index]),
    );
    for (const [index, cte] of ctes.entries())
      this.#visitValue(cte, { indexes, count: recursive ? ctes.length : index, outer });
    return { indexes, count: ctes.length, outer };
  }

  #visitNode(entry: NodeEntry, scope: CteScope | undefined): void {
    const outerDepth = this.#depth;
    if (entry[0].endsWith("Stmt") && this.#depth++ > MAX_STATEMENT_DEPTH)
      throw new RangeError(`Statements are nested more than ${MAX_STATEMENT_DEPTH} levels deep.`);
    this.#visitValue(this.#addNodeUsages(entry, scope), scope);
    this.#depth = outerDepth;
  }

  /** Returns the part of the node that remains to be visited. */
  #addNodeUsages([type, node]: NodeEntry, scope: CteScope | undefined): unknown {
    const statement = STATEMENTS.get(type);
    if (statement) this.#usages.push({ kind: "statement", statement });
    switch (type) {
      case "SelectStmt":
        break;
      case "ExplainStmt":
        return node.query;
      case "InsertStmt": {
        this.#addTarget(node);
        if (node.onConflictClause?.action === "ONCONFLICT_UPDATE")
          this.#usages.push({ kind: "statement", statement: "update", construct: "ON CONFLICT DO UPDATE" });
        // The parser represents VALUES as a SelectStmt.
        const source =
          node.selectStmt && "SelectStmt" in node.selectStmt ? node.selectStmt.SelectStmt : undefined;
        return source?.valuesLists ? { ...node, selectStmt: source } : node;
      }
      case "UpdateStmt":
      case "DeleteStmt":
        this.#addTarget(node);
        break;
      case "MergeStmt":
        this.#addMergeActions(node.mergeWhenClauses ?? []);
        this.#addTarget(node);
        break;
      case "RangeVar":
        if (node.schemaname !== undefined || !isCteName(node.relname, scope)) this.#addTable(node);
        break;
      case "RangeFunction":
        this.#addFunctionAlias(node);
        break;
      case "RangeTableSample":
        this.#addCall("function", node.method);
        break;
      case "FuncCall":
        this.#addCall("function", node.funcname);
        break;
      case "TypeName":
        this.#addCall("type", node.names);
        break;
      case "A_Expr":
        if (!node.kind?.includes("BETWEEN")) this.#addCall("operator", node.name);
        break;
      case "SubLink":
        this.#addCall("operator", node.operName);
        break;
      case "SortBy":
        this.#addCall("operator", node.useOp);
        break;
      case "A_Indirection":
        for (const name of readStrings(node.indirection)) this.#addField(name);
        break;
      case "ColumnRef":
        if (readStrings(node.fields).length === 2) this.#columnReferences.push(readName(node.fields));
        break;
      default:
        if (INERT_NODES.has(type)) break;
        this.#forbid(`The policy does not allow this kind of statement or expression (${type}).`);
        return undefined;
    }
    return node;
  }

  #forbid(reason: string): void {
    this.#usages.push({ kind: "forbidden", reason });
  }

  #addTable({ schemaname, relname = "" }: RangeVar): void {
    this.#usages.push({ kind: "table", schema: schemaname, name: relname });
  }

  /** A statement's target is a table even if a common table expression has its name. */
  #addTarget({ relation = {} }: Pick<UpdateStmt, "relation">): void {
    // An update of `pg_settings` is a SET, for example.
    if ((relation.schemaname ?? relation.relname)?.startsWith("pg_"))
      this.#forbid("The policy does not allow changes to a system catalog.");
    this.#addTable(relation);
  }

  #addMergeActions(clauses: readonly Node[]): void {
    const statements = clauses.flatMap(
      (clause) => ("MergeWhenClause" in clause && STATEMENTS.get(clause.MergeWhenClause.commandType)) || [],
    );
    // A MERGE that does nothing still locks its target for writing.
    for (const statement of statements.length > 0 ? statements : ["update" as const])
      this.#usages.push({ kind: "statement", statement, construct: "this MERGE" });
  }

  #addCall(kind: "function" | "operator" | "type", names: readonly Node[] | undefined): void {
    const name = names && readName(names);
    if (name && !isSafeBuiltin(kind, name)) this.#usages.push({ kind, ...name });
  }

  /** `(value).name` is another notation for `name(value)`. */
  #addField(name: string): void {
    if (!RESULT_COLUMNS.has(name) && !isSafeBuiltin("function", { name }))
      this.#usages.push({ kind: "field", name });
  }

  #addFunctionAlias({ alias, functions: [first] = [], coldeflist }: RangeFunction): void {
    // With column definitions, its value is a row, like a table's.
    if (coldeflist) return;
    const call = first && "List" in first ? first.List.items?.[0] : undefined;
    const callee = call && "FuncCall" in call ? readName(call.FuncCall.funcname) : undefined;
    const name = alias?.aliasname ?? callee?.name;
    if (name) {
      // Scopes are not tracked, so a column is known only if every function with this alias has it.
      const previous = this.#functionColumns.get(name);
      const hasAliasColumn =
        !alias?.colnames &&
        callee &&
        UNNAMED_COLUMN_FUNCTIONS.has(callee.name) &&
        isSafeBuiltin("function", callee);
      const columns = (hasAliasColumn ? [name] : readStrings(alias?.colnames)).filter(
        (column) => previous?.has(column) ?? true,
      );
      this.#functionColumns.set(name, new Set(columns));
    } else this.#forbid("An expression in FROM needs an alias.");
  }
}

function isCteName(name: string | undefined, scope: CteScope | undefined): boolean {
  return (
    scope !== undefined &&
    ((scope.indexes.get(name) ?? Infinity) < scope.count || isCteName(name, scope.outer))
  );
}

function readStrings(nodes: readonly Node[] = []): string[] {
  return nodes.flatMap((node) => ("String" in node ? (node.String.sval ?? "") : []));
}

/** A third part can only name the current database. */
function readName(nodes: readonly Node[] | undefined): SqlName {
  const parts = readStrings(nodes);
  return { schema: parts.at(-2), name: parts.at(-1) ?? "" };
}
