declare module "osrm-text-instructions" {
  export default function instructions(version: "v5"): {
    compile(language: string, step: object, options: { legIndex: number; legCount: number }): string;
  };
}
