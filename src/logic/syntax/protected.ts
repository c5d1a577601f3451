/** The built-ins that SWI-Prolog locks. A user's file may redefine any other, such as `succ/2` or `append/3`. */
const LOCKED = String.raw`
  !/0 ,/2 ->/2 *->/2 ;/2 |/2 \+/1 :/2 :-/1 :-/2 ?-/1 -->/2 =>/2 ==>/2 [|]/2 ./2 end_of_file/0
  </2 =/2 =../2 =:=/2 =</2 ==/2 =\=/2 >/2 >=/2 @</2 @=</2 @>/2 @>=/2 \=/2 \==/2
  abolish/1 acyclic_term/1 arg/3 asserta/1 assertz/1 at_end_of_stream/0,1 atom/1 atom_chars/2 atom_codes/2
  atom_concat/3 atom_length/2 atomic/1 bagof/3 call/1,2,3,4,5,6,7,8 callable/1 catch/3 char_code/2 char_conversion/2
  clause/2 close/1,2 compare/3 compound/1 copy_term/2 current_char_conversion/2 current_input/1 current_op/3
  current_output/1 current_predicate/1 current_prolog_flag/2 discontiguous/1 dynamic/1 fail/0 false/0 findall/3 float/1
  flush_output/0,1 functor/3 get_byte/1,2 get_char/1,2 get_code/1,2 ground/1 halt/0,1 initialization/1 integer/1 is/2
  keysort/2 length/2 message_queue_create/2 message_queue_destroy/1 message_queue_property/2 multifile/1 mutex_create/2
  mutex_destroy/1 mutex_lock/1 mutex_property/2 mutex_trylock/1 mutex_unlock/1 nl/0,1 nonvar/1 number/1 number_chars/2
  number_codes/2 numbervars/3 once/1 op/3 open/3,4 peek_byte/1,2 peek_char/1,2 peek_code/1,2 phrase/2,3
  predicate_property/2 put_byte/1,2 put_char/1,2 put_code/1,2 read/1,2 read_term/2,3 repeat/0 retract/1 retractall/1
  set_input/1 set_output/1 set_prolog_flag/2 set_stream_position/2 setof/3 sort/2 stream_property/2 sub_atom/5
  subsumes_term/2 term_variables/2 thread_create/3 thread_detach/1 thread_get_message/1,2,3 thread_peek_message/1,2
  thread_property/2 thread_self/1 thread_send_message/2 thread_signal/2 throw/1 true/0 unify_with_occurs_check/2 var/1
  with_mutex/2 write/1,2 write_canonical/1,2 write_term/2,3 writeq/1,2`;

/** A file may define these, but the clauses that call them still get the built-in. */
const INLINED = 'string/1 rational/1 $/1';

/** SWI-Prolog lets a file define these, and then calls them as it loads and prints. */
const HOOKS = `
  exception/3 expand_answer/2 expand_query/4 file_search_path/2 goal_expansion/2,4 library_directory/1 message_hook/3
  message_property/2 portray/1 prolog_file_type/2 prolog_list_goal/1 prolog_load_file/2 resource/2,3
  term_expansion/2,4 thread_message_hook/3 generate_message_hook/3 portray_message/2 prolog_clause_name/2
  prolog_event_hook/1 prolog_exception_hook/4 prolog_predicate_name/2 prolog_trace_interception/4
  dynamic/2 ensure_loaded/1 style_check/1 use_module/1,2`;

function aritiesByName(table: string): ReadonlyMap<string, readonly number[]> {
  const arities = new Map<string, number[]>();
  for (const entry of table.trim().split(/\s+/)) {
    const [name, counts] = entry.split('/');
    arities.set(name, [...(arities.get(name) ?? []), ...counts.split(',').map(Number)]);
  }
  return arities;
}

const [LOCKED_ARITIES, HOOK_ARITIES] = [`${LOCKED} ${INLINED}`, HOOKS].map(aritiesByName);

/** Whether SWI-Prolog refuses a clause for this predicate, or never calls it. */
export function isLocked(name: string, arity: number): boolean {
  return LOCKED_ARITIES.get(name)?.includes(arity) ?? false;
}

/** Whether a file that defines this predicate, or declares it dynamic, would be refused or change how Prolog works. */
export function isProtected(name: string, arity: number): boolean {
  return isLocked(name, arity) || (HOOK_ARITIES.get(name)?.includes(arity) ?? false);
}
