// The built-in functions, types and operators that have no side effect, read no file and run no query of their own.
import type { SqlName } from "@checkrein/core/internal/sql";

export function splitWords(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

const TYPES = `
  bit bool box bpchar bytea char cidr circle date datemultirange daterange float4 float8 inet int2 int4
  int4multirange int4range int8 int8multirange int8range interval json jsonb jsonpath line lseg macaddr macaddr8
  money name numeric nummultirange numrange oid path point polygon regclass regconfig regtype text time timestamp
  timestamptz timetz tsmultirange tsquery tsrange tstzmultirange tstzrange tsvector uuid varbit varchar xml`;

const AGGREGATE_AND_WINDOW = `
  any_value array_agg avg bit_and bit_or bit_xor bool_and bool_or corr count covar_pop covar_samp cume_dist
  dense_rank every first_value lag last_value lead max min mode
  nth_value ntile percent_rank percentile_cont percentile_disc range_agg range_intersect_agg rank regr_avgx regr_avgy
  regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy row_number stddev stddev_pop stddev_samp
  string_agg sum var_pop var_samp variance xmlagg`;

const MATH = `
  abs acos acosd acosh asin asind asinh atan atan2 atan2d atand atanh cbrt ceil ceiling cos cosd cosh cot cotd
  degrees div erf erfc exp factorial floor gamma gcd lcm lgamma ln log log10 min_scale mod pi pow power radians random
  random_normal round scale sign sin sind sinh sqrt tan tand tanh trim_scale trunc width_bucket`;

const STRING = `
  ascii bit_count bit_length btrim casefold char_length character_length chr concat concat_ws convert convert_from
  convert_to crc32 crc32c decode encode format get_bit get_byte initcap is_normalized left length like_escape lower lpad ltrim md5
  normalize octet_length overlay parse_ident position quote_ident quote_literal quote_nullable regexp_count
  regexp_instr regexp_like regexp_match regexp_matches regexp_replace regexp_split_to_array regexp_split_to_table
  regexp_substr repeat replace reverse right rpad rtrim set_bit set_byte sha224 sha256 sha384 sha512
  similar_to_escape split_part starts_with string_to_array string_to_table strpos substr substring to_ascii to_bin
  to_char to_hex to_number to_oct translate unicode_assigned unistr upper`;

const TIME = `
  age clock_timestamp date_add date_bin date_part date_subtract date_trunc extract isfinite justify_days
  justify_hours justify_interval make_date make_interval make_time make_timestamp make_timestamptz now overlaps
  statement_timestamp timeofday timezone to_date to_timestamp transaction_timestamp`;

const ARRAY_AND_RANGE = `
  array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position array_positions
  array_prepend array_remove array_replace array_reverse array_sample array_shuffle array_sort array_to_string
  array_upper cardinality generate_series generate_subscripts isempty lower_inc lower_inf multirange range_merge
  trim_array unnest upper_inc upper_inf`;

/** Each exists with the prefix `json_` and with `jsonb_`. */
const JSON_SUFFIXES = `
  agg agg_strict array_elements array_elements_text array_length build_array build_object each each_text
  extract_path extract_path_text object object_agg object_agg_strict object_agg_unique object_agg_unique_strict
  object_keys populate_record populate_recordset strip_nulls to_record to_recordset to_tsvector typeof`;

const JSON_FUNCTIONS = `
  ${JSON_SUFFIXES.replace(/\w+/g, "json_$& jsonb_$&")} array_to_json jsonb_exists jsonb_exists_all jsonb_exists_any
  ${"exists match query query_array query_first".replace(/\w+/g, "jsonb_path_$& jsonb_path_$&_tz")} jsonb_concat
  jsonb_contained jsonb_contains jsonb_delete jsonb_delete_path jsonb_insert jsonb_populate_record_valid
  jsonb_pretty jsonb_set jsonb_set_lax row_to_json to_json to_jsonb`;

// `ts_stat` and `ts_rewrite` run a query that is given as text.
const TEXT_SEARCH = `
  array_to_tsvector get_current_ts_config numnode phraseto_tsquery plainto_tsquery querytree setweight strip to_tsquery to_tsvector
  ts_debug ts_delete ts_filter ts_headline ts_lexize ts_parse ts_rank ts_rank_cd ts_token_type tsquery_phrase
  tsvector_to_array websearch_to_tsquery`;

const GEOMETRY = `
  area bound_box center diagonal diameter height isclosed isopen npoints pclose popen radius slope width`;

const XML = `
  xml_is_well_formed xml_is_well_formed_content xml_is_well_formed_document xmlcomment xmlexists xmltext xpath
  xpath_exists`;

const OTHER = `
  abbrev bernoulli broadcast col_description current_database current_schema current_schemas enum_first
  enum_last enum_range family format_type gen_random_uuid host hostmask inet_merge inet_same_family macaddr8_set7bit
  masklen netmask network num_nonnulls
  num_nulls obj_description pg_collation_for pg_column_size pg_size_bytes pg_size_pretty pg_typeof set_masklen system
  uuid_extract_timestamp uuid_extract_version uuidv4 uuidv7 version`;

const OPERATORS = `
  !! !~ !~* !~~ !~~* # ## #- #> #>> % & && &< &<| &> * *< *<= *<> *= *> *>= + - -> ->> -|- / < <-> << <<= <<| <= <>
  <@ <^ = > >= >> >>= >^ ? ?# ?& ?- ?-| ?| ?|| @ @-@ @> @? @@ @@@ ^ ^@ | |&> |/ |>> || ||/ ~ ~* ~<=~ ~<~ ~= ~>=~ ~>~
  ~~ ~~*`;

export const SAFE_BUILTINS: Record<"function" | "operator" | "type", ReadonlySet<string>> = {
  // A type's name is also a function that casts to it.
  function: splitWords(
    [
      TYPES,
      AGGREGATE_AND_WINDOW,
      MATH,
      STRING,
      TIME,
      ARRAY_AND_RANGE,
      JSON_FUNCTIONS,
      TEXT_SEARCH,
      GEOMETRY,
      XML,
      OTHER,
    ].join(" "),
  ),
  operator: splitWords(OPERATORS),
  type: splitWords(TYPES),
};

export function isSafeBuiltin(
  kind: keyof typeof SAFE_BUILTINS,
  { schema = "pg_catalog", name }: SqlName,
): boolean {
  return schema === "pg_catalog" && SAFE_BUILTINS[kind].has(name);
}
