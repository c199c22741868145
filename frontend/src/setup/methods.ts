import { answer, api, type Schema } from "~/api/client";
import { useResource } from "~/api/hooks";

export type Methods = Schema<"Methods">;
export type Method = Schema<"Method">;

let methods: Promise<Methods> | undefined;

/** They are asked for once, unless that fails. */
export function loadMethods(): Promise<Methods> {
  methods ??= answer(api.GET("/api/v1/methods")).catch((error) => {
    methods = undefined;
    throw error;
  });
  return methods;
}

/** Regulator activity is asked for as a method is. With no name, it is the default. */
export const methodNamed = ({ methods, activity, default: standard }: Methods, name?: string | null) =>
  [...methods, activity].find((method) => method.name === (name ?? standard)) ?? (methods[0] as Method);

export function useMethodTitle(): (name: string) => string {
  const { data } = useResource(loadMethods, null);
  return (name) => (data && [...data.methods, data.activity])?.find((method) => method.name === name)?.title ?? name;
}
